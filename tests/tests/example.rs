//! The README's example works in a folder of its own, with the short prefix.

use unitgen_e2e::Project;

#[test]
fn the_bank_gets_tests_that_pass() {
    let project = Project::example("bank");

    project.mvn("unitgen:project").arg("unitgen:copy").arg("test").succeeds().says("Running bank.AccountUnitgenTest");

    assert!(project.read("unitgen-tests/bank/AccountUnitgenTest.java").contains("\"insufficient funds\""));
}
