#!/usr/bin/env bash
# Usage: install.sh PREFIX
# Adds lib/alamat.jar, and the Kotlin standard library that Java programs need with it.
source "$(dirname "$0")/toolchain.sh"
jar=$work/kotlin/alamat.jar

if ! is_fresh "$jar" "$kotlin/src/main" "$0" "$root/Cargo.toml"; then
    classes=$work/kotlin/classes
    rm -rf "$classes" "$jar"
    # Old targets, so that apps with Kotlin 2.0 and servers with Java 8 can use it.
    compile -Xexplicit-api=strict -Xjdk-release=1.8 -language-version 2.0 -Xsuppress-version-warnings \
        -module-name alamat "$kotlin/src/main" -d "$classes"
    printf '%s\n' "Automatic-Module-Name: id.alamat" "Implementation-Version: $version" \
        "Class-Path: kotlin-stdlib.jar" > "$classes.manifest"
    jar --create --file "$jar" --manifest "$classes.manifest" -C "$classes" .
fi
mkdir -p "$1/lib"
cp -p "$jar" "$kotlin_libraries/kotlin-stdlib.jar" "$1/lib/"
