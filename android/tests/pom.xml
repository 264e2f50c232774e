<?xml version="1.0" encoding="UTF-8"?>
<!-- What android/test.sh runs on. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>id.alamat</groupId>
  <artifactId>android-tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>robolectric</artifactId>
      <!-- The release that was built against the Android 14 that the tests use. -->
      <version>4.13</version>
    </dependency>
    <dependency>
      <groupId>com.android.tools.build</groupId>
      <artifactId>manifest-merger</artifactId>
      <version>31.13.0</version>
      <exclusions>
        <!-- Robolectric needs a later release of these. -->
        <exclusion><groupId>org.bouncycastle</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
