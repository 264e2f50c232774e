#!/usr/bin/env bash
# Usage: test.sh BUILD
# Tests what can run without a device: assets and the sample's screen under Robolectric, with BUILD's
# library; the jar after R8; and the manual's manifest, merged with that of ONNX Runtime's AAR.
# shellcheck source-path=SCRIPTDIR/../bindings/kotlin
source "$(dirname "$0")/../bindings/kotlin/checks.sh"
android=$work/android-tests
framework=$(jar_of "$android_api")
rm -rf "$android"
mkdir -p "$android"/{assets,config/com/android/tools}
cd "$android" || exit

assets_and_the_sample_work() {
    jar --extract --file "$(jar_of "$aapt2")" aapt2
    chmod +x aapt2
    cp "$root/models/id.alamat" assets/id.alamat
    cp "$root/models/id.alamat" assets/stored.alamat
    sed 's/<manifest /&package="id.alamat.sample" /' "$root/android/sample/src/main/AndroidManifest.xml" > AndroidManifest.xml
    ./aapt2 link -I "$framework" --manifest AndroidManifest.xml -A assets -0 stored.alamat \
        --min-sdk-version 24 --target-sdk-version 34 -o sample.apk
    printf '%s\n' "android_merged_manifest=$PWD/AndroidManifest.xml" "android_resource_apk=$PWD/sample.apk" \
        > config/com/android/tools/test_config.properties
    quick_java --add-opens java.base/java.io=ALL-UNNAMED --add-opens java.base/jdk.internal.access=ALL-UNNAMED \
        -Drobolectric.offline=true -Drobolectric.dependency.dir="$cache/jars" -Drobolectric.usePreinstrumentedJars=false \
        -Djava.library.path="$prefix/lib" -cp "$classpath:config:$android_tools/*:$framework" \
        org.junit.runner.JUnitCore AndroidTest | tee tests.log
}

the_jar_runs_after_r8() {
    echo '-keep class ExampleKt { public static void main(java.lang.String[]); }' > app.pro
    (cd "$out/checks" && jar --create --file "$android/app.jar" ExampleKt*.class)
    quick_java -cp "$(jar_of "$r8")" com.android.tools.r8.R8 --release --classfile --output shrunk.jar \
        --lib "$(dirname "$(realpath "$(command -v java)")")/.." --classpath "$kotlin_libraries/annotations-13.0.jar" \
        --pg-conf app.pro --pg-conf "$root/android/library/consumer-rules.pro" app.jar "$prefix"/lib/{alamat,kotlin-stdlib}.jar
    jar --list --file shrunk.jar > shrunk.txt
    if grep Parser shrunk.txt; then exit 1; fi
    run_example "$prefix" java -Djava.library.path="$prefix/lib" -cp "$PWD/shrunk.jar" ExampleKt
}

the_manuals_manifest_removes_telemetry() {
    mkdir runtime
    (cd runtime && jar --extract --file "$(jar_of "$onnxruntime_aar")" AndroidManifest.xml)
    grep -q INTERNET runtime/AndroidManifest.xml
    block kotlin.md 'xml manifest' > app.xml
    quick_java -cp "$android_tools/*" com.android.manifmerger.Merger --main app.xml --libs runtime/AndroidManifest.xml \
        --namespace id.shop --property PACKAGE=id.shop --property MIN_SDK_VERSION=24 --remove-tools-declarations --out merged.xml
    grep -q '<application' merged.xml
    if grep -E '<(uses-permission|provider)' merged.xml; then exit 1; fi
}

assets_and_the_sample_work
the_jar_runs_after_r8
the_manuals_manifest_removes_telemetry
echo "android: $(($(sed -n 's/^OK (\([0-9]*\).*/\1/p' tests.log) + 2)) passed, 0 failed"
