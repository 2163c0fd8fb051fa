package bank;

/** What a transfer costs, in cents. */
public final class Fees {
    /** How fast the money arrives. */
    public enum Speed {
        STANDARD,
        INSTANT
    }

    private Fees() {}

    public static int forTransfer(String iban, int amount, Speed speed) {
        int fee = iban.startsWith("DE") ? 0 : 150;
        if (speed == Speed.INSTANT) {
            fee += amount >= 100_000 ? 500 : 50;
        }
        return fee;
    }
}
