package net;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class ConnectionTest {
    private final Connection connection = new Connection();

    /** Fails without the oracles, although the code does what its Javadoc says. */
    @Test
    void sendsNull() {
        connection.open();
        connection.send(null);
    }

    /** Passes without the oracles, although the code breaks its Javadoc. */
    @Test
    void opensTwice() {
        connection.open();
        connection.open();

        assertTrue(connection.isOpen());
    }
}
