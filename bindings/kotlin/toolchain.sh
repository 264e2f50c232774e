#!/usr/bin/env bash
# shellcheck disable=SC2034 # the scripts that source it use the variables
# Run, it installs what the Kotlin checks need and the machine lacks.
# Sourced, it installs only kotlinc, and defines the functions below.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
kotlin=$root/bindings/kotlin

ktlint=com.pinterest.ktlint:ktlint-cli:1.7.1:jar:all
junit=junit:junit:4.13.2
hamcrest=org.hamcrest:hamcrest-core:1.3
android_api=org.robolectric:android-all:14-robolectric-10818077
aapt2=com.android.tools.build:aapt2:8.13.0-13719691:jar:linux
r8=com.android.tools:r8:8.13.19
onnxruntime_aar=com.microsoft.onnxruntime:onnxruntime-android:1.32.0:aar
android_tools=$cache/android-tools

install_kotlin() {
    [[ -x $cache/kotlin/libexec/kotlin/bin/kotlinc ]] ||
        micromamba create --quiet --yes --no-deps --prefix "$cache/kotlin" --channel conda-forge 'kotlin=2.3' >&2
}

if ! command -v kotlinc > /dev/null; then
    exclusively kotlin install_kotlin
    PATH=$PATH:$cache/kotlin/libexec/kotlin/bin
fi
# KOTLIN_HOME is for a kotlinc that is only a wrapper, away from its libraries.
kotlin_libraries=${KOTLIN_HOME:-$(dirname "$(realpath "$(command -v kotlinc)")")/..}/lib

# Prints where a Maven artifact, group:name:version[:type[:classifier]], is cached.
jar_of() {
    local name release type classifier
    IFS=: read -r _ name release type classifier <<< "$1"
    echo "$cache/jars/$name-$release${classifier:+-$classifier}.${type:-jar}"
}

fetch() {
    for artifact in "$@"; do
        [[ -f $(jar_of "$artifact") ]] ||
            mvn --batch-mode --quiet dependency:copy -Dartifact="$artifact" -DoutputDirectory="$cache/jars" >&2
    done
}

fetch_for_checks() {
    fetch "$junit" "$hamcrest" "$android_api" "$aapt2" "$r8" "$onnxruntime_aar"
    cmp -s "$root/android/tests/pom.xml" "$android_tools/pom.xml" && return
    rm -rf "$android_tools"
    maven --file "$root/android/tests/pom.xml" dependency:copy-dependencies -DoutputDirectory="$android_tools"
    for aar in "$android_tools"/*.aar; do
        (cd "$android_tools" && jar --extract --file "$aar" classes.jar && mv classes.jar "${aar%.aar}.jar")
    done
    cp "$root/android/tests/pom.xml" "$android_tools/"
}

# These tools run too briefly for the JVM's second JIT to pay.
compile() {
    JAVA_OPTS='-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC' kotlinc -Werror "$@"
}

quick_java() {
    java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$@"
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    exclusively jars fetch "$ktlint"
    exclusively jars fetch_for_checks
fi
