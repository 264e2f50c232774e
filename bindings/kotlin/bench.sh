#!/usr/bin/env bash
# Usage: bench.sh BUILD PACK INPUTS
source "$(dirname "$0")/checks.sh"

java -cp "$classpath" BenchKt "$2" "$3"
