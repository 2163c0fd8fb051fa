//! What users type leads to the class or method they mean, or to a list of candidates.

use super::*;

const ACCOUNT: &str = "package com.acme; import java.util.*; public class Account<T extends Number> {
    Account() {} Account(int n) {}
    void pay() {} void pay(int n, String s) {} void pay(Map<String, List<T>> m, String... s) {} void pay(T t) {}
    void on(Date d) {} void on(java.sql.Date d) {} void on(Map.Entry<T, T> e) { new Object() {}; }
    static class Builder { Builder() {} } }";

fn module() -> (Fixture, Program) {
    let fixture = Fixture::new(&default_jdk());
    let sources = [
        ("src/com/acme/Account.java", ACCOUNT),
        ("src/com/acme/package-info.java", "@Deprecated package com.acme;"),
        ("src/com/acme/web/UserService.java", "package com.acme.web; class UserService {}"),
        ("src/org/UserService.java", "package org; class UserService {}"),
        ("target/generated/com/acme/gen/Stub.java", "package com.acme.gen; class Stub {}"),
    ];
    fixture.compile(&[], &sources);
    let program = fixture.program();
    (fixture, program)
}

#[test]
fn classes_are_found_by_any_unique_name() {
    let (_fixture, program) = module();
    for wanted in ["Builder", "Account.Builder", " Account$Builder", "com.acme.Account.Builder"] {
        assert_eq!(program.select_class(wanted).unwrap().name, name("com.acme.Account$Builder"));
    }
    let error = |wanted: &str| program.select_class(wanted).unwrap_err().to_string();
    assert_eq!(
        error("UserService"),
        "UserService is ambiguous; name one of:\n  com.acme.web.UserService\n  org.UserService"
    );
    for wanted in ["Acount", "count", "org.Account"] {
        assert!(error(wanted).contains("the closest are:\n  com.acme.Account\n"), "{}", error(wanted));
    }
    for wanted in ["", "Account$1", &"x".repeat(100_000)] {
        assert!(error(wanted).starts_with("there is no class"));
    }
}

#[test]
fn methods_are_found_by_name_and_parameters() {
    let (_fixture, program) = module();
    let cases: [(&str, &[usize]); 13] = [
        ("Account#pay", &[2, 3, 4, 5]),
        ("Account#pay( )", &[2]),
        (" Account # pay ( int , java.lang.String ) ", &[3]),
        ("Account#pay(Map<String, List<T>>, String...)", &[4]),
        ("Account#pay(Map,String[])", &[4]),
        ("Account#pay(T)", &[5]),
        ("Account#pay(Number)", &[5]),
        ("Account#on(java.sql.Date)", &[7]),
        ("Account#on(Map.Entry)", &[8]),
        ("Account#on(java.util.Map$Entry)", &[8]),
        ("Account#Account", &[0, 1]),
        ("Account#<init>(int)", &[1]),
        ("Account.Builder#Builder", &[0]),
    ];
    for (wanted, indexes) in cases {
        assert_eq!(program.select_methods(wanted).unwrap().1, indexes, "{wanted}");
    }
    let errors = [
        ("Account#on(Date)", "ambiguous; name one of:\n  Account#on(java.util.Date)\n  Account#on(java.sql.Date)"),
        ("Account#pay(long)", "\n  Account#pay(int,java.lang.String)"),
        ("Account#pai", "declares no method pai; it has:\n  Account#Account()"),
        ("Account.pay", "write Class#name"),
        ("Account#pay(int", "write Class#name"),
        ("Account#pay(Map<)", "write Class#name"),
    ];
    for (wanted, message) in errors {
        let error = program.select_methods(wanted).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn globs_choose_top_level_classes_and_generated_ones_only_on_request() {
    let (_fixture, program) = module();
    let select = |includes: &str, excludes: &str| {
        let [includes, excludes] = [includes, excludes].map(|globs| globs.split(',').map(String::from).collect_vec());
        program.select_all(&includes, &excludes).map(|classes| classes.iter().map(|class| &class.name).join(" "))
    };
    let cases = [
        ("", "", "com.acme.Account com.acme.web.UserService org.UserService"),
        ("com.acme.*", "", "com.acme.Account com.acme.web.UserService"),
        ("*Service, User*", "org.*", "com.acme.web.UserService"),
        ("", "*Service", "com.acme.Account"),
        ("Stub,Account", "", "com.acme.Account com.acme.gen.Stub"),
        ("com.acme.gen.*", "", "com.acme.gen.Stub"),
        ("net.*", "", ""),
    ];
    for (includes, excludes, expected) in cases {
        assert_eq!(select(includes, excludes).unwrap(), expected);
    }
    assert!(select("[", "").unwrap_err().to_string().contains("[ is not a class pattern"));
}
