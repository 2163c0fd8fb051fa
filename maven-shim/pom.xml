<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.unitgen</groupId>
    <artifactId>unitgen-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>unitgen-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>unitgen</name>
  <description>Writes JUnit tests for your classes, offline.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <plugin-tools.version>3.15.1</plugin-tools.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.json</groupId>
      <artifactId>json</artifactId>
      <version>20250517</version>
    </dependency>
    <!-- The viewer in the HTML report. -->
    <dependency>
      <groupId>io.stryker-mutator</groupId>
      <artifactId>mutation-testing-elements</artifactId>
      <version>3.7.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.6.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Only orders the build: the agent's jars are packed as resources. -->
    <dependency>
      <groupId>dev.unitgen</groupId>
      <artifactId>unitgen-agent</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../agent/target</directory>
        <targetPath>bundle</targetPath>
        <includes>
          <include>unitgen-agent.jar</include>
          <include>unitgen-agent-runtime.jar</include>
        </includes>
      </resource>
      <resource>
        <directory>../target/release</directory>
        <targetPath>bundle/${os.name}-${os.arch}</targetPath>
        <includes>
          <include>libunitgen.so</include>
          <include>libunitgen.dylib</include>
          <include>unitgen.dll</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>cargo-build</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>build --release --package unitgen-jni --target-dir target</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <proc>none</proc>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>unitgen</goalPrefix>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
