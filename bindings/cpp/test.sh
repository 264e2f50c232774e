#!/usr/bin/env bash
# Usage: test.sh BUILD
# Tests the C++ API under sanitizers, and the manual's example with each way of linking.
set -euo pipefail
source "$(dirname "$0")/../common.sh"
"$root/bindings/cpp/toolchain.sh"
out=$work/cpp
prefix=$out/alamat
stage "$1" "$prefix"

build() {
    cmake -S "$1" -B "$2" -DCMAKE_PREFIX_PATH="$prefix" "${@:3}" > /dev/null
    cmake --build "$2" --parallel 2 > /dev/null
}

build "$root/bindings/cpp/tests" "$out/tests"
"$out/tests/parser_test" --gtest_brief=1 | tee "$out/tests.log"
conform "$1" "$out/tests/conformance"

mkdir -p "$out/example"
cd "$out/example"
example cpp.md cpp > main.cpp
example cpp.md cmake > CMakeLists.txt
echo 'add_executable(static main.cpp)
target_link_libraries(static alamat::static)' >> CMakeLists.txt
build . build -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
# shellcheck disable=SC2046 # the flags are separate words
{
    c++ -std=c++17 -c main.cpp $(pkg-config --cflags alamat)
    c++ main.o -o shared $(pkg-config --libs alamat) -Wl,-rpath,"$(pkg-config --variable=libdir alamat)"
    c++ main.o -o static $(pkg-config --libs alamat-static)
}
programs=(build/app build/static shared static)
for program in "${programs[@]}"; do
    run_example "$prefix" "$PWD/$program"
done

echo "cpp: $(($(sed -n 's/^\[  PASSED  \] \([0-9]*\).*/\1/p' "$out/tests.log") + ${#programs[@]})) passed, 0 failed"
