# shellcheck shell=bash
# Sourced with BUILD as $1: compiles the tests, the manual's examples and the Android code, all in
# one call because kotlinc is slow to start, and sets `prefix` and `classpath` for running them.
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"
exclusively jars fetch_for_checks
out=$work/kotlin
prefix=$out/alamat
stage "$1" "$prefix"
"$kotlin/install.sh" "$prefix"

classpath=$prefix/lib/alamat.jar:$kotlin_libraries/kotlin-test.jar:$(jar_of "$junit"):$(jar_of "$hamcrest")
sources=("$kotlin/src/test" "$root"/android/*/src/main/kotlin "$root/android/tests")
if ! is_fresh "$out/checks" "${sources[@]}" "$out/alamat.jar" "$root/docs/kotlin.md"; then
    example kotlin.md kotlin > "$out/Example.kt"
    example kotlin.md 'kotlin android' > "$out/AndroidExample.kt"
    rm -rf "$out/checks"
    compile -classpath "$classpath:$(jar_of "$android_api"):$(printf '%s:' "$android_tools"/{robolectric,annotations,shadow,sandbox,junit}*.jar)" \
        "${sources[@]}" "$out"/*Example.kt -d "$out/checks"
fi
classpath+=:$out/checks
