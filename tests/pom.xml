<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.unitgen</groupId>
    <artifactId>unitgen-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>unitgen-tests</artifactId>
  <packaging>pom</packaging>
  <description>Runs every test once the plugin is installed, since the end-to-end tests call it through Maven.</description>

  <properties>
    <skipTests>false</skipTests>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.unitgen</groupId>
      <artifactId>unitgen-maven-plugin</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>cargo-test</id>
            <phase>install</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>test --workspace --no-fail-fast</commandlineArgs>
              <skip>${skipTests}</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
