//! Subtyping and inheritance agree with javac.

use super::*;

const HIERARCHY: &str = "
    abstract class Rows<T> implements List<List<T>> {}
    abstract class Names extends ArrayList<String> {}
    abstract class Tagged<T> extends Names {}";

const TYPES: &str = "Object; String; Integer; Number; Cloneable; Comparable<String>; Comparable<? super Integer>; \
    List; List<?>; List<Object>; List<String>; List<Integer>; List<? extends Number>; List<? super Integer>; \
    List<? super Number>; List<? extends Comparable<?>>; ArrayList<String>; ArrayList<? extends Integer>; ArrayList; \
    Collection<String>; Collection<? extends CharSequence>; Iterable<?>; List<List<?>>; List<List<String>>; \
    List<? extends List<?>>; Rows<?>; Rows<String>; Rows; Names; Tagged; Tagged<?>; Map<String, ?>; \
    HashMap<String, int[]>; int[]; long[]; int[][]; Object[]; String[]; List<String>[]; List<?>[]; List[]";

/// The types, as javac writes them for fields.
fn with_types(types: &str) -> (Fixture, Program, Vec<Type>) {
    let fields = types.split(';').enumerate().map(|(index, ty)| format!("{ty} f{index};")).join("");
    let fixture = Fixture::of(&default_jdk(), &[], &format!("class A<T> {{ {fields} }} {HIERARCHY}"));
    let program = fixture.program();
    let types = class(&program, "p.A").fields.iter().map(|field| field.ty.clone()).collect();
    (fixture, program, types)
}

#[test]
fn a_type_is_assignable_exactly_where_javac_has_no_complaint() {
    let (fixture, program, types) = with_types(TYPES);
    let pairs = (0..types.len()).cartesian_product(0..types.len()).collect_vec();
    let assignments = pairs.iter().map(|(from, to)| format!("void m{from}_{to}() {{ f{to} = f{from}; }}")).join("\n");
    let flags = ["-cp", "target/classes", "-Xlint:unchecked", "-Xmaxerrs", "9999", "-Xmaxwarns", "9999"];
    let source = format!("package p; class B extends A<String> {{ {assignments} }}");
    let complaints = String::from_utf8(fixture.javac(&flags, &[("B.java", &source)]).stderr).unwrap();
    let lines: Vec<usize> =
        complaints.lines().filter_map(|line| line.strip_prefix("B.java:")?.split(':').next()?.parse().ok()).collect();
    for (line, (from, to)) in (1..).zip(pairs) {
        let (from, to) = (&types[from], &types[to]);
        assert_eq!(program.is_assignable(from, to), !lines.contains(&line), "{} to {}", show(from), show(to));
    }
}

#[test]
fn primitives_are_neither_boxed_nor_widened() {
    let (_, program, types) = with_types("int; long; Integer; Object");
    assert_eq!(types.iter().map(|to| program.is_assignable(&types[0], to)).collect_vec(), [true, false, false, false]);
}

#[test]
fn supertypes_carry_their_arguments_unless_raw() {
    let (_, program, types) = with_types("ArrayList<String>; ArrayList; Names; Tagged; Rows<T>; String; int[]");
    let as_collection = |ty| program.as_supertype(ty, &name("java.util.Collection")).map_or("-".into(), |ty| show(&ty));
    assert_eq!(
        types.iter().map(as_collection).join("; "),
        "Collection<String>; Collection; Collection<String>; Collection; Collection<List<T>>; -; -"
    );
}

#[test]
fn wildcards_collapse_when_substituted() {
    let (_, _, types) =
        with_types("Map<? extends T, ? super T>; T[]; List<String>; List<? extends A>; List<? super A>");
    let results = types[2..].iter().map(|list| {
        let bindings = [("T".into(), list.arguments()[0].clone())];
        show_all(&[types[0].substitute(&bindings), types[1].substitute(&bindings)])
    });
    assert_eq!(
        results.collect_vec(),
        ["Map<? extends String, ? super String>, String[]", "Map<? extends A, ?>, A[]", "Map<?, ? super A>, Object[]"]
    );
    assert_eq!(types[0].substitute(&[("U".into(), Type::named("p.A"))]), types[0]);
    assert_eq!(types.iter().map(Type::has_variables).collect_vec(), [true, true, false, false, false]);
}

#[test]
fn subtypes_are_found_through_library_classes() {
    let (_, program, _) = with_types("int");
    assert_eq!(program.subtypes(&name("java.lang.Iterable")), ["p.Names", "p.Rows", "p.Tagged"].map(name));
    assert_eq!(program.subtypes(&name("p.Names")), [name("p.Tagged")]);
    assert_eq!(program.subtypes(&name("java.util.Set")), []);
    assert!(program.is_subclass(&name("p.Tagged"), &name("java.util.RandomAccess")));
    assert!(!program.is_subclass(&name("p.Names"), &name("p.Tagged")));
}

#[test]
fn overridden_methods_are_left_out() {
    let source = "
        interface Source<S> { S next(); void take(S s); default void close() {} boolean equals(Object o); }
        interface Closing { void close(); }
        interface Quiet<Q> extends Source<Q>, Closing { default void close() {} }
        abstract class Base<T> { void put(T t) {} void put(String s) {} <T> void any(T t) {} void old(T[] t) {}
            private void hidden() {} static void shared() {} }
        abstract class Mid<N extends Number> extends Base<N> implements Source<List<N>> {
            void put(N n) {} void any(String s) {} public void take(List l) {} }
        abstract class A extends Mid<Integer> implements Closing, Quiet<List<Integer>> { void old(Integer[] i) {} }
        abstract class Raw extends Mid {}";
    for jdk in jdks() {
        let program = Fixture::of(&jdk, &[], source).program();
        let methods = |ty: &str| {
            let members = program.methods_of(&Type::named(ty));
            let shown = members.iter().map(|member| {
                let parameters = member.method().parameters.iter().map(|ty| show(&ty.substitute(&member.bindings)));
                format!("{}.{}({})", member.class.name.local(), member.method().name, parameters.format(", "))
            });
            shown
                .filter(|text| !text.starts_with("Object") || text.contains("equals") || text.contains("clone"))
                .join(" ")
        };
        assert_eq!(
            methods("p.A"),
            "A.old(Integer[]) Mid.put(Integer) Mid.any(String) Mid.take(List) Base.put(String) Base.any(Integer) \
             Quiet.close() Source.next() Object.equals(Object) Object.clone()"
        );
        assert!(methods("p.Raw").starts_with("Mid.put(N) Mid.any(String) Mid.take(List) Base.put(String) Base.any"));
        assert_eq!(methods("p.Quiet"), "Quiet.close() Source.next() Source.take(S) Source.equals(Object)");
    }
}

#[test]
fn stale_classes_that_extend_each_other_end_every_walk() {
    let fixture = Fixture::of(&default_jdk(), &[], "class A extends B {} class B {}");
    let stale = fs::read(fixture.path("target/classes/p/A.class")).unwrap();
    fixture.compile(&[], &[("src/p/A.java", "package p; class A {} class B extends A implements Cloneable {}")]);
    fixture.write("target/classes/p/A.class", stale);
    let program = fixture.program();
    assert_eq!(program.subtypes(&name("p.A")), [name("p.B")]);
    assert_eq!(program.as_supertype(&Type::named("p.A"), &name("java.lang.Cloneable")), None);
    assert!(program.methods_of(&Type::named("p.A")).iter().any(|member| &*member.method().name == "toString"));
}
