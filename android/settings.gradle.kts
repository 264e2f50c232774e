// `onlyMavenCentral` is for a machine whose mirror of Maven Central also serves Google's artifacts.
pluginManagement {
    repositories {
        if (!providers.gradleProperty("onlyMavenCentral").isPresent) google()
        mavenCentral()
    }
    plugins {
        id("com.android.application") version "8.13.0"
        id("com.android.library") version "8.13.0"
        kotlin("android") version "2.2.20"
    }
}

dependencyResolutionManagement {
    repositories {
        if (!providers.gradleProperty("onlyMavenCentral").isPresent) google()
        mavenCentral()
    }
}

rootProject.name = "alamat"
include(":library", ":sample")
