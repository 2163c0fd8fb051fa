package shop;

public sealed interface Payment {
    record Approved(String id) implements Payment {}

    record Declined(String reason, boolean canRetry) implements Payment {}
}
