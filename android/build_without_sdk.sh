#!/usr/bin/env bash
# Runs the real Gradle build on a Linux machine without Android's SDK and NDK, and checks the AAR and the
# sample's APK. The SDK folder is put together from Maven's artifacts, and the results hold no native
# library, so they are for checking only. It is slow, so CI does not call it.
# shellcheck source-path=SCRIPTDIR/../bindings/kotlin
source "$(dirname "$0")/../bindings/kotlin/toolchain.sh"
source "$root/scripts/tools.sh"
cd "$root"
android_35=org.robolectric:android-all:15-robolectric-13954326
gradle_version=$(sed -n 's/^distributionUrl=.*gradle-\(.*\)-bin.zip$/\1/p' android/gradle/wrapper/gradle-wrapper.properties)

make_sdk() {
    local platform=$1/platforms/android-35 tools=$1/build-tools/35.0.0
    mkdir -p "$platform" "$tools/lib"
    printf '%s\n' Pkg.Revision=1 AndroidVersion.ApiLevel=35 Platform.Version=15 > "$platform/source.properties"
    printf '%s\n' ro.build.version.{sdk=35,release=15,codename=REL} > "$platform/build.prop"
    echo Pkg.Revision=35.0.0 > "$tools/source.properties"
    # Robolectric's framework lacks the java.* classes, which the JDK has.
    fetch "$android_35"
    cp "$(jar_of "$android_35")" "$platform/android.jar"
    jmod extract --dir "$1/jdk" "$(dirname "$(realpath "$(command -v java)")")/../jmods/java.base.jmod"
    (cd "$1/jdk/classes" && zip -qr "$platform/android.jar" java javax && zip -qr "$tools/core-lambda-stubs.jar" java/lang/invoke)
    # The plugin wants these to exist, and runs none of them.
    touch "$platform/framework.aidl" "$tools"/{aapt,aapt2,aidl,dexdump,llvm-rs-cc,split-select,zipalign,bcc_compat,lld}
    touch "$tools"/{aarch64-linux-android,arm-linux-androideabi,i686-linux-android,mipsel-linux-android,x86_64-linux-android}-ld
}

debian zip unzip
once gradle conda --no-deps "gradle=$gradle_version"
once android-sdk make_sdk
mkdir -p "$work/android/assets"
cp -f models/id.alamat "$work/android/assets/"

ANDROID_HOME=$cache/android-sdk GRADLE_USER_HOME=$cache/gradle-home "$cache/gradle/bin/gradle" --no-daemon --project-dir android \
    -Dorg.gradle.jvmargs='-Xmx3g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC' -Pkotlin.compiler.execution.strategy=in-process \
    -PonlyMavenCentral -Pandroid.builder.sdkDownload=false -Pversion="$version" \
    :library:publish :sample:assembleRelease --exclude-task :sample:lintVitalRelease

aar=dist/maven/id/alamat/alamat-android/$version/alamat-android-$version.aar
unzip -l "$aar" classes.jar proguard.txt assets/id.alamat | grep '3 files'
unzip -v android/sample/build/outputs/apk/release/*.apk assets/id.alamat | grep Stored
manifest=$(cat android/sample/build/intermediates/merged_manifests/release/*/AndroidManifest.xml)
if grep -E '<(uses-permission|provider)' <<< "$manifest"; then exit 1; fi
rm -r dist/maven
echo "gradle: 3 passed, 0 failed"
