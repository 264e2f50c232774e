#!/usr/bin/env bash
# Checks all the Kotlin with ktlint. With --format, also corrects it.
source "$(dirname "$0")/toolchain.sh"
exclusively jars fetch "$ktlint"

cd "$root"
quick_java -jar "$(jar_of "$ktlint")" --relative "$@" \
    'bindings/kotlin/**/*.kt' 'android/**/*.kt' 'android/**/*.kts' '!android/*/build/**'
