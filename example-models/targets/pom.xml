<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.grainline</groupId>
    <artifactId>example-models</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>example-targets</artifactId>
  <name>Example: targets</name>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.grainline</groupId>
        <artifactId>grainline-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>dbt</id>
            <phase>${grainline.phase}</phase>
            <goals>
              <goal>${grainline.goal}</goal>
            </goals>
            <configuration>
              <target>dbt</target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
