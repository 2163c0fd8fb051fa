//! A class reads back as its source declared it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::model::{Access, ClassKind, Constant, Nesting, Origin, classfile};

const SAMPLE: &str = r#"
    public abstract class A<T extends Number & Comparable<T>, U> extends AbstractList<T> implements Cloneable {
        protected static final long LIMIT = 7000000000L;
        @Deprecated Map.Entry<? super T, ?>[] entries;
        public <X extends Exception> List<? extends U> m(long first, T second, int... rest) throws X, Error {
            assert first > 0;
            return null;
        }
        public T get(int index) throws IllegalStateException { Runnable r = () -> {}; new Object() {}; return null; }
        abstract void café(@Deprecated final java.util.Map.Entry<T, U> entrée, int[] grid[], /* c */ U... more);
        abstract void café(List<T> list, int[][] cells, Object[] all);
        String code(String s, int i) {
            switch (s) { case "north": return "at " + i + " o'clock"; }
            switch (i) { case 100: case 101: case 103: return new BitSet[0].toString(); }
            return i > 2.5 ? "" : null;
        }
        protected class Inner<V> { Inner(List<V> values, double weight, char mark) {} A<T, U>.Inner<String> next; }
        private enum Colour { RED("r") { }; Colour(String code) {} void mix(Colour this, Colour other) {} }
        interface Odd$Name { @interface Tag {} }
    }"#;

#[test]
fn declarations_read_back_on_each_jdk() {
    for jdk in jdks() {
        let program = Fixture::of(&jdk, &[], SAMPLE).program();
        let a = class(&program, "p.A");
        assert_eq!((a.origin, a.access, a.is_abstract), (Origin::Project, Access::Public, true));
        assert_eq!(a.type_parameters.iter().map(|p| show_all(&p.bounds)).collect_vec(), ["Number, Comparable<T>", ""]);
        assert_eq!(show_all(&a.supertypes), "AbstractList<T>, Cloneable");
        assert_eq!(a.fields.iter().map(|f| show(&f.ty)).collect_vec(), ["long", "Map$Entry<? super T, ?>[]"]);
        assert!(a.fields[1].is_deprecated && a.fields[1].annotations[0].name == name("java.lang.Deprecated"));
        assert_eq!(a.methods.iter().map(|m| &*m.name).collect_vec(), ["<init>", "m", "get", "café", "café", "code"]);

        let m = method(&a, "m");
        assert_eq!(&*m.descriptor, "(JLjava/lang/Number;[I)Ljava/util/List;");
        assert_eq!((show_all(&m.parameters), m.is_varargs), ("long, T, int[]".into(), true));
        assert_eq!([show(&m.returns), show_all(&m.throws)], ["List<? extends U>", "X, Error"]);
        assert_eq!(show_all(&method(&a, "get").throws), "IllegalStateException");

        let inner = class(&program, "p.A$Inner");
        assert_eq!(inner.access, Access::Protected);
        assert_eq!(inner.nesting, Nesting::Member { outer: name("p.A"), is_static: false });
        assert_eq!(show_all(&inner.methods[0].parameters), "List<V>, double, char");
        assert_eq!(show(&inner.fields[0].ty), "A$Inner<String>");

        let colour = class(&program, "p.A$Colour");
        assert_eq!((colour.kind, colour.access), (ClassKind::Enum, Access::Private));
        assert_eq!(show_all(&method(&colour, "<init>").parameters), "String");
        assert_eq!(class(&program, "p.A$Colour$1").nesting, Nesting::Local { outer: colour.name.clone() });

        let tag = class(&program, "p.A$Odd$Name$Tag");
        assert_eq!(tag.kind, ClassKind::Annotation);
        assert_eq!(program.source_name(&tag.name), "A.Odd$Name.Tag");
        assert_eq!(program.top_level(&tag.name), a.name);
        assert_eq!(program.source_name(&name("java.util.Map$Entry")), "Map.Entry");

        let texts = ["north", "at ", " o'clock"].map(|text| Constant::Text(text.into()));
        let numbers = [Constant::Integer(7_000_000_000), Constant::Integer(103), Constant::Real(2.5)];
        assert!(texts.iter().chain(&numbers).all(|constant| a.constants.contains(constant)), "{:?}", a.constants);
        let (gap_in_switch, hash_of_north) = (102, 105_007_365);
        assert!(![gap_in_switch, hash_of_north].iter().any(|n| a.constants.contains(&Constant::Integer(*n))));
        assert!(a.references.contains(&name("java.util.BitSet")) && !a.references.contains(&a.name));
    }
}

#[test]
fn parameter_names_are_the_same_from_any_table_and_from_the_source() {
    for (jdk, flag) in jdks().into_iter().cartesian_product(["-g", "-g:none", "-parameters"]) {
        let mut fixture = Fixture::new(&jdk);
        fixture.module.encoding = "ISO-8859-1".into();
        let source = format!("package p; import java.util.*; {SAMPLE}").replace('\n', "\r\n");
        fixture.compile(&[flag], &[("src/p/A.java", &source)]);
        let names = |program: &Program, owner: &str, method: &str| {
            let owner = class(program, owner);
            let overloads = owner.methods.iter().filter(|one| *one.name == *method);
            overloads.map(|one| program.parameter_names(&owner, one).join(" ")).join("; ")
        };
        let program = fixture.program();
        assert_eq!(program.source_path(&class(&program, "p.A$Inner")), Some(fixture.path("src/p/A.java")));
        assert_eq!(names(&program, "p.A", "m"), "first second rest");
        assert_eq!(names(&program, "p.A", "café"), "entrée grid more; list cells all");
        assert_eq!(names(&program, "p.A$Inner", "<init>"), "values weight mark");
        assert_eq!(names(&program, "p.A$Colour", "<init>"), "code");
        assert_eq!(names(&program, "p.A$Colour", "mix"), "other");

        fs::remove_file(fixture.path("src/p/A.java")).unwrap();
        let from_class_file = if flag == "-g:none" { "" } else { "values weight mark" };
        assert_eq!(names(&fixture.program(), "p.A$Inner", "<init>"), from_class_file);
    }
}

#[test]
fn records_and_sealed_types_are_recognised() {
    for jdk in jdks_from(17) {
        let source = "sealed interface A { record Pair<T>(T left, long right) implements A { public Pair {} } }";
        let program = Fixture::of(&jdk, &["-g:none"], source).program();
        assert!(class(&program, "p.A").is_sealed);
        let pair = class(&program, "p.A$Pair");
        assert_eq!((pair.kind, pair.is_sealed), (ClassKind::Record, false));
        assert_eq!(show_all(&method(&pair, "<init>").parameters), "T, long");
        assert_eq!(program.parameter_names(&pair, method(&pair, "<init>")).join(" "), "left right");
    }
}

#[test]
fn a_damaged_class_file_never_panics_and_a_cut_one_is_an_error() {
    let fixture = Fixture::of(&default_jdk(), &["-g"], SAMPLE);
    let intact = fs::read(fixture.path("target/classes/p/A.class")).unwrap();
    let config = Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let damage = |(position, byte)| {
        prop_assert!(classfile::parse(&intact[..position], Origin::Project).is_err());
        let mut bytes = intact.clone();
        bytes[position] = byte;
        let _ = classfile::parse(&bytes, Origin::Project);
        Ok(())
    };
    TestRunner::new(config).run(&(0..intact.len(), any::<u8>()), damage).unwrap();
}
