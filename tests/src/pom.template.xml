<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>demo</groupId>
  <artifactId>@artifact@</artifactId>
  <version>1</version>
  @extra@

  <properties>
    <project.build.sourceEncoding>@encoding@</project.build.sourceEncoding>
    <maven.compiler.source>@release@</maven.compiler.source>
    <maven.compiler.target>@release@</maven.compiler.target>
    @properties@
  </properties>

  <dependencies>
    @junit@
    @dependencies@
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.3</version>
      </plugin>
      @plugins@
    </plugins>
  </build>
</project>
