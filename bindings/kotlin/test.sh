#!/usr/bin/env bash
# Usage: test.sh BUILD
# Tests the Kotlin API and the manual's Kotlin and Java examples, and compiles the Android code.
source "$(dirname "$0")/checks.sh"

java -Xcheck:jni -Dpacks="$prefix/share/alamat" -cp "$classpath" org.junit.runner.JUnitCore ParserTest | tee "$out/tests.log"
# -Xcheck:jni reports a misuse of JNI without failing.
if grep -q '^WARNING' "$out/tests.log"; then exit 1; fi
conform "$1" java -cp "$classpath" ConformanceKt

run_example "$prefix" java -cp "$classpath" ExampleKt
example kotlin.md java > "$out/Example.java"
run_example "$prefix" java -cp "$prefix/lib/alamat.jar" "$out/Example.java"

echo "kotlin: $(($(sed -n 's/^OK (\([0-9]*\).*/\1/p' "$out/tests.log") + 2)) passed, 0 failed"
