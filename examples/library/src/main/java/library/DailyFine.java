package library;

public class DailyFine implements Fine {
    @Override
    public int cents(int daysLate) {
        return 20 * daysLate;
    }
}
