package library;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

public class Shelf {
    private final List<String> titles = new ArrayList<>();
    private final Set<String> genres = new HashSet<>();
    private final Map<String, String> borrowers = new LinkedHashMap<>();

    public void add(String title, String genre) {
        titles.add(title);
        genres.add(genre);
    }

    public String titleAt(int place) {
        return titles.get(place);
    }

    public String sign() {
        return String.join(", ", genres);
    }

    public void lend(String title, String borrower) {
        borrowers.put(title, borrower);
    }

    /** The oldest loan first. */
    public String loans() {
        return borrowers.toString();
    }
}
