package library;

public class Desk {
    private final Fine fine = new CappedFine();

    public int charge(int daysLate) {
        return fine.cents(daysLate);
    }
}
