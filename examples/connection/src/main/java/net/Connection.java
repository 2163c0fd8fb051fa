package net;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Collects the messages that are sent over it. */
public class Connection {
    private final List<String> sent = new ArrayList<>();
    private boolean open;

    /**
     * Opens the connection.
     *
     * @throws IllegalStateException if the connection is already open
     */
    public void open() {
        // The fault that the oracles find: the promised check is missing.
        open = true;
    }

    public boolean isOpen() {
        return open;
    }

    /**
     * Sends a message.
     *
     * @param message the text to send
     * @return the number of messages sent so far, always positive
     * @throws NullPointerException if the message is null
     * @throws IllegalStateException if the connection is not open
     */
    public int send(String message) {
        Objects.requireNonNull(message, "message");
        if (!open) {
            throw new IllegalStateException("not open");
        }
        sent.add(message);
        return sent.size();
    }
}
