#!/usr/bin/env bash
# Usage: publish.sh ARCHIVE...
# Writes dist/alamat-VERSION-jvm.zip: a Maven repository with one jar, which holds the classes, the
# `id` pack and the native library of each release archive.
set -euo pipefail
source "$(dirname "$0")/../common.sh"
out=$work/jvm
resources=$out/resources/id/alamat
rm -rf "$out" "$root/dist/alamat-$version-jvm.zip"
mkdir -p "$resources" "$out/resources/META-INF" "$root/dist"

for archive; do
    tar -xzf "$archive" -C "$out"
    top=$out/$(basename "$archive" .tar.gz)
    # From the archive's x86_64-unknown-linux-gnu to x86_64-linux, which Library.kt looks for.
    platform=$(sed -E 's/.*-([^-]+)-(unknown|apple|pc)-([^-]+).*/\1-\3/' <<< "${top##*/}")
    mkdir -p "$resources/native/$platform"
    find "$top" \( -name libalamat.so -o -name libalamat.dylib -o -name alamat.dll \) \
        -exec cp -L {} "$resources/native/$platform/" \;
done
cp "$top/share/alamat/id.alamat" "$resources/"
cp "$top"/share/doc/alamat/{LICENSE-*,NOTICE.md,THIRD-PARTY-NOTICES.txt} "$out/resources/META-INF/"

# The archive's jar names its neighbour on the class path, where Maven brings a dependency instead.
(cd "$out/resources" && jar --extract --file "$top/lib/alamat.jar")
grep -v '^Class-Path' "$out/resources/META-INF/MANIFEST.MF" > "$out/manifest"
jar --create --file "$out/alamat.jar" --manifest "$out/manifest" -C "$out/resources" .
jar --create --file "$out/sources.jar" -C "$root/bindings/kotlin/src/main" .
sed "s/@VERSION@/$version/" "$root/bindings/kotlin/pom.xml" > "$out/alamat.pom"

cd "$out"
maven deploy:deploy-file -Dfile=alamat.jar -Dsources=sources.jar -DpomFile=alamat.pom -Durl="file://$out/maven"
jar --create --no-manifest --file "$root/dist/alamat-$version-jvm.zip" maven
