//! The README's example works in a folder of its own, with the short prefix.

use unitgen_e2e::Project;

#[test]
fn the_library_example_shows_each_kind_of_finding() {
    let outcome = Project::example("library").mvn("clean").arg("test").succeeds();

    outcome
        .says("java.util.List, made as ArrayList (2):")
        .says("Shelf.java:11: ArrayList  ->  LinkedList: LinkedList keeps the contract, and no test notices")
        .says("WaitingList.java:7: ArrayList  ->  LinkedList: a hidden cast needs more than List")
        .says("Shelf.java:12: HashSet  ->  Shuffled.HashedSet: something depends on the hash order of this HashSet")
        .says("Shelf.java:13: LinkedHashMap  ->  HashMap: no test needs what HashMap gives up: insertion order")
        .says("Desk.java:4: CappedFine  ->  DailyFine: no test tells DailyFine from CappedFine");
    assert_eq!(outcome.log.matches("library.Fine, made as").count(), 1);
}

#[test]
fn the_bank_gets_tests_that_pass() {
    let project = Project::example("bank");

    project.mvn("unitgen:project").arg("unitgen:copy").arg("test").succeeds().says("Running bank.AccountUnitgenTest");

    assert!(project.read("unitgen-tests/bank/AccountUnitgenTest.java").contains("\"insufficient funds\""));
}

#[test]
fn the_spring_service_is_tested_with_mocks_and_without_a_context() {
    let project = Project::example("shop");

    let maven = project.mvn("unitgen:project").option("executions", 40_000).arg("unitgen:copy").arg("test");
    let outcome = maven.succeeds();

    let [branches, mutants, _] = outcome.says("Running shop.OrderServiceUnitgenTest").percentages("Total")[..] else {
        panic!("{}", outcome.log)
    };
    assert!(branches >= 90 && mutants >= 85, "{}", outcome.log);
    outcome.says("Order: skipped").says("OrderLine: skipped").never_says("Spring Boot ::");
    let [service, reminders] = ["OrderService", "ReviewReminders"]
        .map(|class| project.read(&format!("unitgen-tests/shop/{class}UnitgenTest.java")));
    for expected in
        ["mock(Inventory.class);", "Customer.builder()", "verify(inventory).reserve(", "assertThatThrownBy("]
    {
        assert!(service.contains(expected), "no {expected:?} in:\n{service}");
    }
    for unwanted in
        ["NullPointerException", "place(null)", "new OrderLine(null", "new OrderLine(\"\"", "Assertions.assertEquals"]
    {
        assert!(!service.contains(unwanted), "{unwanted:?} in:\n{service}");
    }
    assert!(reminders.contains("@InjectMocks") && reminders.contains("MockitoExtension"), "{reminders}");
}
