package library;

public interface Fine {
    int cents(int daysLate);
}
