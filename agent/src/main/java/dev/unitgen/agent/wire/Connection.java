package dev.unitgen.agent.wire;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The two pipes to the core, which carry frames: a length, then that many bytes. */
public final class Connection {
    private final BlockingQueue<byte[]> requests = new LinkedBlockingQueue<>();
    private final OutputStream replies;

    /** Requests are read on a thread of their own, so {@code onClose} runs even while a command is stuck. */
    public Connection(String requestPipe, String replyPipe, Runnable onClose) throws IOException {
        DataInputStream pipe = new DataInputStream(new FileInputStream(requestPipe));
        replies = new FileOutputStream(replyPipe);
        Thread reader = new Thread(() -> readUntilClosed(pipe, onClose), "unitgen-requests");
        reader.setDaemon(true);
        reader.start();
    }

    /** Waits for the next request and answers it. A reply opens with whether the command succeeded. */
    public void serve(Command command) throws IOException, InterruptedException {
        Input request = new Input(requests.take());
        Output reply = new Output().bool(true);
        try {
            command.handle(request, reply);
        } catch (Throwable failure) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            reply = new Output().bool(false).string(trace.toString());
        }
        reply.writeFrame(replies);
    }

    private void readUntilClosed(DataInputStream pipe, Runnable onClose) {
        try {
            while (true) {
                byte[] frame = new byte[pipe.readInt()];
                pipe.readFully(frame);
                requests.add(frame);
            }
        } catch (IOException closed) {
            // The core has finished with this worker, or has died.
        } finally {
            onClose.run();
        }
    }
}
