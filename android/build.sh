#!/usr/bin/env bash
# Builds the AAR, with its Maven metadata, and the sample app. It writes dist/alamat-VERSION-android.zip
# (a Maven repository) and dist/alamat-VERSION-android-symbols.zip.
# It needs rustup, a JDK, ANDROID_HOME, and ANDROID_NDK_HOME with NDK r27 or later.
set -euo pipefail
source "$(dirname "$0")/../bindings/common.sh"
cd "$root"

minimum_api=24
tools=$(echo "${ANDROID_NDK_HOME:?set it to the folder of the NDK}"/toolchains/llvm/prebuilt/*/bin)
out=$work/android
rm -rf "$out" dist/maven dist/alamat-*-android*.zip

# build ABI RUST_TARGET CLANG_TARGET
build() {
    rustup target add "$2"
    cargo rustc --locked --lib --crate-type cdylib --profile mobile --target "$2" \
        --no-default-features --features jni,builtin,onnxruntime \
        --config "target.$2.linker='$tools/$3$minimum_api-clang'"
    mkdir -p "$out/jniLibs/$1" "$out/symbols/$1"
    cp "target/$2/mobile/libalamat.so" "$out/symbols/$1/"
    "$tools/llvm-strip" --strip-unneeded -o "$out/jniLibs/$1/libalamat.so" "$out/symbols/$1/libalamat.so"
}
build arm64-v8a aarch64-linux-android aarch64-linux-android
build armeabi-v7a armv7-linux-androideabi armv7a-linux-androideabi
build x86_64 x86_64-linux-android x86_64-linux-android

mkdir -p "$out/assets" dist
cp models/id.alamat "$out/assets/"
android/gradlew --project-dir android -Pversion="$version" :library:publish :sample:assembleRelease

add_notices dist/maven
(cd dist && zip -qr "alamat-$version-android.zip" maven)
(cd "$out/symbols" && zip -qr "$root/dist/alamat-$version-android-symbols.zip" .)
