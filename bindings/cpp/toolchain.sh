#!/usr/bin/env bash
# Installs what the C++ checks need and the machine lacks.
set -euo pipefail

if ! { command -v c++ && command -v cmake && pkg-config --exists gtest; } &> /dev/null; then
    apt-get update -qq
    apt-get install -qq -o DPkg::Lock::Timeout=600 g++ cmake pkg-config libgtest-dev
fi >&2
