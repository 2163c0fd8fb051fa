package bank;

/** A balance in cents that never drops below zero. */
public class Account {
    private final String owner;
    private int balance;
    private boolean frozen;

    public Account(String owner, int balance) {
        if (owner == null || owner.isEmpty()) {
            throw new IllegalArgumentException("owner is required");
        }
        if (balance < 0) {
            throw new IllegalArgumentException("balance must not be negative");
        }
        this.owner = owner;
        this.balance = balance;
    }

    public void deposit(int amount) {
        check(amount);
        balance += amount;
    }

    public void withdraw(int amount) {
        check(amount);
        if (amount > balance) {
            throw new IllegalStateException("insufficient funds");
        }
        balance -= amount;
    }

    public void freeze() {
        frozen = true;
    }

    public String getOwner() {
        return owner;
    }

    public int getBalance() {
        return balance;
    }

    public boolean isFrozen() {
        return frozen;
    }

    private void check(int amount) {
        if (frozen) {
            throw new IllegalStateException("account is frozen");
        }
        if (amount <= 0) {
            throw new IllegalArgumentException("amount must be positive");
        }
    }
}
