import org.jetbrains.kotlin.gradle.dsl.JvmTarget
import org.jetbrains.kotlin.gradle.dsl.KotlinVersion

plugins {
    id("com.android.library")
    kotlin("android")
    `maven-publish`
}

android {
    namespace = "id.alamat"
    compileSdk = 35
    defaultConfig {
        minSdk = 24
        consumerProguardFiles("consumer-rules.pro")
    }
    sourceSets.getByName("main") {
        kotlin.srcDir("../../bindings/kotlin/src/main")
        // build.sh fills these two.
        jniLibs.srcDir("../../target/bindings/android/jniLibs")
        assets.srcDir("../../target/bindings/android/assets")
    }
    publishing {
        singleVariant("release") { withSourcesJar() }
    }
}

kotlin {
    explicitApi()
    coreLibrariesVersion = "2.0.21"
    compilerOptions {
        jvmTarget = JvmTarget.JVM_1_8
        languageVersion = KotlinVersion.KOTLIN_2_0
    }
}

publishing {
    repositories {
        maven(rootProject.file("../dist/maven"))
    }
    publications.register<MavenPublication>("release") {
        groupId = "id.alamat"
        artifactId = "alamat-android"
        afterEvaluate { from(components["release"]) }
        pom {
            name = "alamat"
            description = "On-device address parser"
            licenses {
                license { name = "MIT" }
                license { name = "Apache-2.0" }
            }
        }
    }
}
