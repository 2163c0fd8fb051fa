package library;

public class CappedFine implements Fine {
    @Override
    public int cents(int daysLate) {
        return Math.min(20 * daysLate, 500);
    }
}
