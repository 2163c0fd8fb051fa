package dev.unitgen.agent.wire;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/** Collects the values of one reply, in the order in which the core's decoder reads them. */
public final class Output {
    /** Opens with room for the frame's length. */
    private ByteBuffer bytes = ByteBuffer.allocate(1024).putInt(0);

    public Output u8(int value) {
        room(Byte.BYTES).put((byte) value);
        return this;
    }

    public Output i32(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Output i64(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Output f64(double value) {
        room(Double.BYTES).putDouble(value);
        return this;
    }

    public Output bool(boolean value) {
        return u8(value ? 1 : 0);
    }

    /** UTF-8 has no form for half a surrogate pair, which arrives as a question mark. */
    public Output string(String value) {
        byte[] text = value.getBytes(StandardCharsets.UTF_8);
        room(Integer.BYTES + text.length).putInt(text.length).put(text);
        return this;
    }

    public Output strings(Collection<String> values) {
        i32(values.size());
        for (String value : values) {
            string(value);
        }
        return this;
    }

    public Output append(Output other) {
        int length = other.bytes.position() - Integer.BYTES;
        room(length).put(other.bytes.array(), Integer.BYTES, length);
        return this;
    }

    void writeFrame(OutputStream pipe) throws IOException {
        bytes.putInt(0, bytes.position() - Integer.BYTES);
        pipe.write(bytes.array(), 0, bytes.position());
    }

    private ByteBuffer room(int needed) {
        if (bytes.remaining() < needed) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + needed).put(bytes.array(), 0, bytes.position());
        }
        return bytes;
    }
}
