package dev.unitgen.agent.wire;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads the values of one request, in the order in which the core's encoder wrote them. */
public final class Input {
    private final ByteBuffer bytes;

    public Input(byte[] frame) {
        bytes = ByteBuffer.wrap(frame);
    }

    public int u8() {
        return bytes.get() & 0xFF;
    }

    public int i32() {
        return bytes.getInt();
    }

    public long i64() {
        return bytes.getLong();
    }

    public double f64() {
        return bytes.getDouble();
    }

    public boolean bool() {
        return bytes.get() != 0;
    }

    public String string() {
        byte[] text = new byte[i32()];
        bytes.get(text);
        return new String(text, StandardCharsets.UTF_8);
    }

    public List<String> strings() {
        int count = i32();
        List<String> strings = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            strings.add(string());
        }
        return strings;
    }
}
