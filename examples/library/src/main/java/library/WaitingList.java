package library;

import java.util.ArrayList;
import java.util.List;

public class WaitingList {
    private final List<String> readers = new ArrayList<>();

    public void join(String reader) {
        readers.add(reader);
    }

    public int close() {
        ((ArrayList<String>) readers).trimToSize();
        return readers.size();
    }
}
