#!/usr/bin/env bash
# Usage: signatures.sh CLASSES
# Prints each public member of the Kotlin API in a jar or folder, as the JVM links to it.
set -euo pipefail

internal='Codecs|Library|Native|Reader|Wire|Writer|\$[0-9a-z]'
classes=$(if [[ -d $1 ]]; then find "$1" -name '*.class' -printf '%P\n'; else jar --list --file "$1"; fi |
    sed -n 's/^\(id\/alamat\/.*\)\.class$/\1/p' | grep -Ev "$internal")
# shellcheck disable=SC2016,SC2086 # each class is a word, and the JVM has dollars in its names
javap -public -classpath "$1" $classes |
    awk '/^public/ { match($0, /id\.alamat\.[A-Za-z$]+/); owner = substr($0, RSTART + 10, RLENGTH - 10) }
         /^  public/ { print owner ":" substr($0, 9) }' |
    sed -E 's/(id\.alamat|java\.lang|java\.util|kotlin\.jvm\.internal)\.//g' | grep -Ev 'access\$|\$alamat' | LC_ALL=C sort
