#!/usr/bin/env bash
# test.sh BUILD [WRAPPER...]: compiles the C programs into BUILD/c, and runs them under WRAPPER.
set -euo pipefail
build=$(cd "${1:?usage: test.sh BUILD [WRAPPER...]}" && pwd)
shift
cd "$(dirname "$0")/../.."
out=$build/c
mkdir -p "$out"
# The library has to find ONNX Runtime beside itself.
unset ORT_DYLIB_PATH

compile() {
    "${CC:-cc}" -std=c99 -O1 -g -Wall -Wextra -Werror -Iinclude "$@"
}
for source in tests/c/{api,conformance,released}.c examples/c/example.c; do
    compile -pedantic "$source" -o "$out/$(basename "$source" .c)" -L"$build" -Wl,-rpath,"$build" -lalamat -pthread
done
compile tests/c/unload.c -o "$out/unload" -ldl

"$@" "$out/api"
"$@" "$out/released"
check=("${PYTHON:-python3}" tests/conformance/check.py "$build")
"$@" "$out/conformance" builtin <tests/conformance/cases.txt | "${check[@]}"
# Rust's results come from the built-in engine, and ONNX Runtime rounds differently.
"$@" "$out/conformance" onnxruntime <tests/conformance/cases.txt | "${check[@]}" --tolerance 0.01
"$@" "$out/unload" "$build/libalamat.$([[ $(uname) == Darwin ]] && echo dylib || echo so)"
"$out/example" models/id.alamat "Jl. Mawar No. 5, Tebet, Jakarta Selatan" | grep -x 'street: Jl. Mawar' >/dev/null
# The manual shows that very program.
# shellcheck disable=SC2016 # these are Markdown's backticks
sed -n '/^```c$/,/^```$/{p;/^```$/q;}' docs/c.md | sed '1d;$d' | diff - examples/c/example.c
echo "c-programs: 4 passed, 0 failed"
