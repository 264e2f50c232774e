#!/usr/bin/env bash
# Usage: bench.sh BUILD PACK INPUTS QUERIES
source "$(dirname "$0")/checks.sh"

java -cp "$classpath" BenchKt "${@:2}"
