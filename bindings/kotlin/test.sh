#!/usr/bin/env bash
# Usage: test.sh BUILD
# Tests the Kotlin API and the manual's Kotlin examples, and compiles the Android code.
source "$(dirname "$0")/checks.sh"

java -Xcheck:jni -Dpacks="$prefix/share/alamat" -cp "$classpath" org.junit.runner.JUnitCore ParserTest | tee "$out/tests.log"
# -Xcheck:jni reports a misuse of JNI without failing.
if grep -q '^WARNING' "$out/tests.log"; then exit 1; fi
conform "$1" java -cp "$classpath" ConformanceKt

# A jar that was compiled against the first release must find every member that it links to.
"$kotlin/signatures.sh" "$prefix/lib/alamat.jar" | LC_ALL=C comm -13 - "$root/tests/fixtures/first-release/kotlin.txt" > "$out/lost"
[[ ! -s $out/lost ]] || { echo "The jar has lost these members:" && cat "$out/lost" && exit 1; }
java "$root/tests/platforms/Redeploy.java" "$prefix/share/alamat/id.alamat" "$prefix/lib/alamat.jar"

run_example "$prefix" java -cp "$classpath" ExampleKt

echo "kotlin: $(($(sed -n 's/^OK (\([0-9]*\).*/\1/p' "$out/tests.log") + 3)) passed, 0 failed"
