//! Where classes come from: JDKs, dependencies and the cache.

use super::*;
use crate::model::Origin;
use crate::run::Dependency;

fn has_method(program: &Program, owner: &str, name: &str) -> bool {
    class(program, owner).methods.iter().any(|method| *method.name == *name)
}

#[test]
fn the_jdk_shows_only_what_exists_at_the_release() {
    for jdk in jdks() {
        let mut fixture = Fixture::new(&jdk);
        let version = fixture.program().release();
        for release in [8, 9, 11, 17, 21, 25].into_iter().filter(|release| *release <= version) {
            fixture.module.release = Some(release);
            let program = fixture.program();
            assert_eq!(program.release(), release);
            assert_eq!(has_method(&program, "java.util.List", "of"), release >= 9);
            assert_eq!(has_method(&program, "java.lang.String", "isBlank"), release >= 11);
            assert_eq!(program.class(&name("java.util.HexFormat")).is_some(), release >= 17);
            assert_eq!(
                program.is_subclass(&name("java.util.List"), &name("java.util.SequencedCollection")),
                release >= 21
            );
            assert!(method(&class(&program, "java.util.Date"), "getYear").is_deprecated);
            for other in ["java.sql.Date", "javax.crypto.Cipher", "java.util.Map$Entry"] {
                assert_eq!(class(&program, other).origin, Origin::Jdk);
            }
        }
    }
}

#[test]
fn a_compressed_image_gives_the_same_classes() {
    for jdk in jdks_from(9).into_iter().take(1) {
        let mut fixture = Fixture::new(&jdk);
        let plain = class(&fixture.program(), "java.util.Map");
        let linked = fixture.tool("jlink", &["--add-modules", "java.base", "--compress=2", "--output", "small"]);
        assert!(linked.status.success(), "{linked:?}");
        fixture.jvm.home = fixture.path("small");
        assert_eq!(class(&fixture.program(), "java.util.Map"), plain);
    }
}

#[test]
fn dependencies_are_searched_in_order_at_the_release() {
    for jdk in jdks_from(11) {
        let library = Fixture::of(&jdk, &[], "public class A { public void newer() {} }");
        library
            .write("jar/META-INF/versions/11/p/A.class", fs::read(library.path("target/classes/p/A.class")).unwrap());
        library.compile(&[], &[("src/p/A.java", "package p; public class A { public void older() {} } class B {}")]);
        library.write("jar/p/A.class", fs::read(library.path("target/classes/p/A.class")).unwrap());
        library.write("broken.jar", "no zip");
        let mut fixture = Fixture::new(&jdk);
        for (manifest, release, expected) in [("true", 11, "newer"), ("true", 9, "older"), ("false", 11, "older")] {
            let mut jar = zip::ZipWriter::new(fs::File::create(library.path("lib.jar")).unwrap());
            library.write("jar/META-INF/MANIFEST.MF", format!("Multi-Release: {manifest}\r\n"));
            for entry in ["META-INF/MANIFEST.MF", "p/A.class", "META-INF/versions/11/p/A.class"] {
                jar.start_file(entry, zip::write::SimpleFileOptions::default()).unwrap();
                std::io::copy(&mut fs::File::open(library.path("jar").join(entry)).unwrap(), &mut jar).unwrap();
            }
            jar.finish().unwrap();
            let dependency = |path| Dependency {
                group: "g".into(),
                artifact: "a".into(),
                version: "1".into(),
                path: library.path(path),
            };
            fixture.module.dependencies =
                ["absent.jar", "broken.jar", "lib.jar", "target/classes"].map(dependency).into();
            fixture.module.release = Some(release);
            let program = fixture.program();
            assert!(has_method(&program, "p.A", expected));
            assert_eq!(class(&program, "p.B").origin, Origin::Dependency);
            assert_eq!(program.class(&name("p.C")), None);
        }
    }
}

#[test]
fn the_cache_follows_content_and_survives_damage() {
    let fixture = Fixture::of(&default_jdk(), &[], "class A { void one() {} }");
    let parses = |expected: &str| {
        assert!(has_method(&fixture.program(), "p.A", expected));
        fs::read_to_string(fixture.path("journal.log")).unwrap().contains("classes parsed")
    };
    assert!(parses("one"));
    assert!(!parses("one"));

    fixture.compile(&[], &[("src/p/A.java", "package p; class A { void two() {} }")]);
    assert!(parses("two"));

    let entry = "target/unitgen/cache/classes.bin";
    let mut altered = fs::read(fixture.path(entry)).unwrap();
    let position = altered.windows(3).position(|bytes| bytes == b"two").unwrap();
    altered[position] = b'x';
    for damaged in [altered, Vec::new()] {
        fixture.write(entry, damaged);
        assert!(parses("two"));
        assert!(!parses("two"));
    }
    assert_eq!(fs::read_dir(fixture.path("target/unitgen/cache")).unwrap().count(), 1);
}

#[test]
fn class_files_that_are_resources_are_passed_over() {
    let fixture = Fixture::of(&default_jdk(), &[], "class A {}");
    let bytes = fs::read(fixture.path("target/classes/p/A.class")).unwrap();
    fixture.write("target/classes/samples/A.class", &bytes);
    fixture.write("target/classes/META-INF/versions/99/p/A.class", b"\xca\xfe\xba\xbe\0\0\0\x8f");
    assert_eq!(fixture.program().project_classes().len(), 1);
}

#[test]
fn bad_input_names_the_cause_and_the_remedy() {
    let mut fixture = Fixture::new(&default_jdk());
    let assert_says = |error: String, cause: &str, remedy: &str| {
        assert!(error.contains(cause) && error.contains(remedy), "{error}");
    };
    fixture.module.release = Some(98);
    assert_says(fixture.error(), "set to Java 98", "-Dunitgen.jvm");
    fixture.module.release = None;

    fixture.write("target/classes/p/A.class", "text");
    assert_says(fixture.error(), "A.class is not a valid class file", "mvn clean compile");
    fixture.write("target/classes/p/A.class", b"\xca\xfe\xba\xbe\0\0\0\x8f");
    assert_says(fixture.error(), "compiled for Java 99", "-Dunitgen.jvm");

    fixture.jvm.home = fixture.path("jdk");
    assert_says(fixture.error(), "cannot read the JDK", "-Dunitgen.jvm");
    fixture.write("jdk/lib/modules", [0xda; 100]);
    assert_says(fixture.error(), "modules is damaged", "-Dunitgen.jvm");
}
