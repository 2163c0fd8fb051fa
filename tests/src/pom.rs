//! The pom that a fixture is built with.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JUnit {
    Absent,
    Four,
    Five,
    Six,
}

/// The last four fields are XML: `extra` goes into `<project>`, the others into the element of their name.
#[derive(Debug, Clone, Copy)]
pub struct Pom<'a> {
    pub junit: JUnit,
    pub release: u32,
    pub encoding: &'a str,
    pub properties: &'a str,
    pub dependencies: &'a str,
    pub plugins: &'a str,
    pub extra: &'a str,
}

impl Default for Pom<'_> {
    fn default() -> Self {
        Pom {
            junit: JUnit::Five,
            release: 17,
            encoding: "UTF-8",
            properties: "",
            dependencies: "",
            plugins: "",
            extra: "",
        }
    }
}

impl Pom<'_> {
    /// The pom of `demo:<artifact>:1`.
    pub fn xml(&self, artifact: &str) -> String {
        include_str!("pom.template.xml")
            .replace("@artifact@", artifact)
            .replace("@junit@", &self.junit.dependency())
            .replace("@release@", &self.release.to_string())
            .replace("@encoding@", self.encoding)
            .replace("@properties@", self.properties)
            .replace("@dependencies@", self.dependencies)
            .replace("@plugins@", self.plugins)
            .replace("@extra@", self.extra)
    }
}

impl JUnit {
    fn dependency(self) -> String {
        let (group, artifact, version) = match self {
            JUnit::Absent => return String::new(),
            JUnit::Four => ("junit", "junit", "4.13.2"),
            JUnit::Five => ("org.junit.jupiter", "junit-jupiter", "5.13.4"),
            JUnit::Six => ("org.junit.jupiter", "junit-jupiter", "6.0.3"),
        };
        format!(
            "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>\
             <version>{version}</version><scope>test</scope></dependency>"
        )
    }
}

pub const JACOCO: &str = "<plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId>\
    <version>0.8.13</version><executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>\
    </plugin>";

/// For `Pom::dependencies`, from `group:artifact:version`.
pub fn dependencies(scope: &str, coordinates: &[&str]) -> String {
    let xml = |one: &&str| {
        let parts: Vec<_> = one.split(':').collect();
        format!(
            "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>\
             <scope>{scope}</scope></dependency>",
            parts[0], parts[1], parts[2]
        )
    };
    coordinates.iter().map(xml).collect()
}
