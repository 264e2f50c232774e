<?xml version="1.0" encoding="UTF-8"?>
<!-- The metadata of the jar that publish.sh writes. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>id.alamat</groupId>
  <artifactId>alamat</artifactId>
  <version>@VERSION@</version>
  <name>alamat</name>
  <description>On-device address parser, with its native libraries and the Indonesian pack</description>
  <licenses>
    <license><name>MIT</name></license>
    <license><name>Apache-2.0</name></license>
  </licenses>
  <dependencies>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <version>2.0.21</version>
    </dependency>
  </dependencies>
</project>
