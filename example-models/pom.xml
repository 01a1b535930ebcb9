<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.grainline</groupId>
    <artifactId>grainline-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>example-models</artifactId>
  <packaging>pom</packaging>
  <name>Examples</name>

  <modules>
    <module>shop</module>
    <module>flights</module>
    <module>courts</module>
    <module>carpool</module>
    <module>targets</module>
    <module>multi-repo/upstream</module>
    <module>multi-repo/downstream</module>
  </modules>

  <properties>
    <grainline.version>0.1.0</grainline.version>
    <grainline.goal>check</grainline.goal>
    <grainline.phase>verify</grainline.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.grainline</groupId>
      <artifactId>grainline-annotations</artifactId>
      <version>${grainline.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.grainline</groupId>
      <artifactId>grainline-processor</artifactId>
      <version>${grainline.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.grainline</groupId>
      <artifactId>grainline-junit</artifactId>
      <version>${grainline.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>dev.grainline</groupId>
                  <artifactId>grainline-processor</artifactId>
                  <version>${grainline.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
    <!-- Managed, because this parent has no records of its own: each example turns it on. -->
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>dev.grainline</groupId>
          <artifactId>grainline-maven-plugin</artifactId>
          <version>${grainline.version}</version>
          <executions>
            <execution>
              <id>grainline</id>
              <phase>${grainline.phase}</phase>
              <goals>
                <goal>${grainline.goal}</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>write</id>
      <properties>
        <grainline.goal>write</grainline.goal>
        <grainline.phase>compile</grainline.phase>
      </properties>
    </profile>
  </profiles>
</project>
