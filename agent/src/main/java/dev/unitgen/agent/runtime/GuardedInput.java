package dev.unitgen.agent.runtime;

import java.io.IOException;
import java.io.InputStream;

/** Standard input that guarded code may not touch: under Surefire, reading it would block. */
final class GuardedInput extends InputStream {
    private final InputStream real;

    GuardedInput(InputStream real) {
        this.real = real;
    }

    @Override
    public int read() throws IOException {
        return checked().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return checked().read(buffer, offset, length);
    }

    @Override
    public int available() throws IOException {
        return checked().available();
    }

    @Override
    public void close() throws IOException {
        checked().close();
    }

    private InputStream checked() {
        Checks.always(Checks.READS_INPUT);
        return real;
    }
}
