package library;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LibraryTest {
    @Test
    void keepsTitlesInOrder() {
        Shelf shelf = new Shelf();
        shelf.add("Emma", "novel");
        shelf.add("Odes", "poetry");

        assertEquals("Odes", shelf.titleAt(1));
    }

    @Test
    void signNamesTheGenres() {
        Shelf shelf = new Shelf();
        shelf.add("Emma", "A");
        shelf.add("Odes", "B");

        assertEquals("A, B", shelf.sign());
    }

    @Test
    void listsALoan() {
        Shelf shelf = new Shelf();
        shelf.lend("Emma", "card 7");

        assertEquals("{Emma=card 7}", shelf.loans());
    }

    @Test
    void countsWaitingReaders() {
        WaitingList waiting = new WaitingList();
        waiting.join("card 7");

        assertEquals(1, waiting.close());
    }

    @Test
    void chargesForLateDays() {
        assertEquals(60, new Desk().charge(3));
    }
}
