#!/usr/bin/env bash
# windows.sh BUILD: compiles the library for Windows, links it with zig in place of Visual Studio, and
# runs the conformance cases under Wine, on both engines. Wine is large, so CI does not call this.
set -euo pipefail
build=$(realpath "${1:?usage: windows.sh BUILD}")
cd "$(dirname "$0")/../.."
source scripts/tools.sh
cross_unoptimised
debian wine wine64
target=x86_64-pc-windows-msvc
cross_build $target staticlib ffi,builtin,onnxruntime --quiet
out=$PWD/$cross_folder/$target/mobile
mkdir -p "$out"/{library,program}

# Three symbols of Visual Studio's runtime that zig's lacks.
cat >"$out/runtime.s" <<'END'
.globl __chkstk, _fltused, "??_7type_info@@6B@"
__chkstk: jmp ___chkstk_ms
.data
_fltused: "??_7type_info@@6B@": .quad 0
END
{ echo EXPORTS && sed -n 's/^\(alamat_[a-z_]*\) (.*/\1/p' include/alamat.h; } >"$out/alamat.def"
with_zig python-zig cc -target x86_64-windows-gnu -shared "$out"/{alamat.def,runtime.s,alamat.lib} \
    -lws2_32 -luserenv -lntdll -ldbghelp -o "$out/library/alamat.dll"
with_zig python-zig cc -target x86_64-windows-gnu -Iinclude tests/c/conformance.c "$out/library/alamat.lib" -o "$out/program/conformance.exe"

# ONNX Runtime lies beside the library, and not beside the program.
python3 scripts/get_onnxruntime.py --system Windows-AMD64 "$out/library"
unset ORT_DYLIB_PATH
export WINEPREFIX=$cache/wine WINEPATH=$out/library WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
trap 'wineserver --kill' EXIT
for engine in builtin onnxruntime; do
    wine "$out/program/conformance.exe" $engine <tests/conformance/cases.txt | tests/conformance/check.py "$build" --tolerance 0.05
done
