#!/usr/bin/env bash
# Packs what `make build` left in BUILD as dist/alamat-VERSION-TARGET.tar.gz.
# The symbols go apart, into dist/symbols-VERSION-TARGET.tar.gz.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${1:?usage: dist.sh BUILD}

host=$(rustc -vV | sed -n 's/^host: //p')
release=$("$build/alamat" --version | cut -d' ' -f2 | tr -d '\r')-$host
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
top=$stage/alamat-$release symbols=$stage/symbols-$release
docs=$top/share/doc/alamat
mkdir -p dist "$top"/{bin,lib,include,share/alamat} "$docs" "$symbols"

linux() {
    cp "$build/alamat" "$top/bin/"
    cp "$build/libalamat.so" "$top/lib/libalamat.so.1"
    ln -s libalamat.so.1 "$top/lib/libalamat.so"
    cp "$build/libonnxruntime.so" "$top/lib/"
    for file in "$top/bin/alamat" "$top/lib/libalamat.so.1"; do
        objcopy --only-keep-debug "$file" "$symbols/${file##*/}.debug"
        objcopy --strip-unneeded --add-gnu-debuglink "$symbols/${file##*/}.debug" "$file"
    done
    # One object with only the C ABI visible, which cannot clash with another Rust library's archive.
    nm --dynamic --defined-only --just-symbols "$build/libalamat.so" | grep '^alamat_' >"$stage/exports"
    local roots
    mapfile -t roots < <(sed 's/^/--undefined=/' "$stage/exports")
    ld --relocatable --gc-sections --force-group-allocation --strip-debug "${roots[@]}" \
        "$build/libalamat.a" -o "$stage/alamat.o"
    objcopy --keep-global-symbols "$stage/exports" --remove-section .llvmbc --remove-section .llvmcmd \
        --strip-unneeded "$stage/alamat.o"
    ar rcsD "$top/lib/libalamat.a" "$stage/alamat.o"
}

macos() {
    cp "$build/alamat" "$top/bin/"
    cp "$build/libalamat.dylib" "$top/lib/libalamat.1.dylib"
    ln -s libalamat.1.dylib "$top/lib/libalamat.dylib"
    cp "$build/libonnxruntime.dylib" "$top/lib/"
    ios/prelink.sh "$host" "$build/libalamat.a" "$top/lib/libalamat.a"
    for file in "$top/bin/alamat" "$top/lib/libalamat.1.dylib"; do
        dsymutil "$file" -o "$symbols/${file##*/}.dSYM"
    done
    strip -S "$top"/{bin/alamat,lib/libalamat.1.dylib,lib/libalamat.a}
}

windows() {
    cp "$build"/{alamat.exe,alamat.dll,onnxruntime.dll} "$top/bin/"
    cp "$build"/{alamat.dll.lib,alamat.lib} "$top/lib/"
    cp "$build"/{alamat,alamat-command}.pdb "$symbols/"
}

case $(uname) in
    Linux) linux; bindings/swift/install.sh "$top/swift/Alamat" ;;
    Darwin) macos ;;
    *) windows ;;
esac
bindings/cpp/install.sh "$top"
# The jars are the same on every platform, so the release workflow builds them once.
if [[ -n ${ALAMAT_JARS:-} ]]; then cp "$ALAMAT_JARS"/*.jar "$top/lib/"; else bindings/kotlin/install.sh "$top"; fi

cp include/*.h "$top/include/"
cp models/{id,id-open,world}.alamat "$top/share/alamat/"
cp -R README.md CHANGELOG.md NOTICE.md LICENSE-* docs "$build"/onnxruntime-*.txt "$docs/"
find models -name '*.md' | while read -r card; do
    mkdir -p "$docs/${card%/*}"
    cp "$card" "$docs/$card"
done
"${PYTHON:-python3}" scripts/notices.py --features jni >"$docs/THIRD-PARTY-NOTICES.txt"

for folder in "$top" "$symbols"; do
    tar -czf "dist/${folder##*/}.tar.gz" -C "$stage" "${folder##*/}"
done
echo "dist/${top##*/}.tar.gz"
