package dev.hitbox.web.admission;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.MonotonicClock;
import dev.hitbox.budget.Stopwatch.Phase;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A request that admission control has let in: its budget, and its body and answer as metered streams. */
public final class AdmittedRequest implements AutoCloseable {
    private static final String ATTRIBUTE = AdmittedRequest.class.getName();

    private final ServletRequest request;
    private final ServletResponse response;
    private final ClientConnection connection;
    private final AdmissionPermit permit;
    private final Budget budget;
    private final MonotonicClock clock;

    AdmittedRequest(
            ServletRequest request,
            ServletResponse response,
            ClientConnection connection,
            AdmissionControl admission,
            MonotonicClock clock) {
        this.clock = clock;
        this.request = request;
        this.response = response;
        this.connection = connection;
        this.permit = new AdmissionPermit(admission, connection);
        this.budget = new Budget(admission.limits(), permit, clock);
        request.setAttribute(ATTRIBUTE, this);
    }

    /** Null for a request that was refused, or needs no admission. */
    public static @Nullable AdmittedRequest of(ServletRequest request) {
        return (AdmittedRequest) request.getAttribute(ATTRIBUTE);
    }

    public Budget budget() {
        return budget;
    }

    /** The body as sent. One that declares a large size waits for its turn first. */
    public InputStream body() {
        budget.requireBodyFits(request.getContentLengthLong());
        if (request.getContentLengthLong() > AdmissionPermit.SMALL_BYTES) {
            turnLarge();
        }
        try {
            return new BodyStream(request.getInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Begins the write phase. */
    public OutputStream answer() throws IOException {
        budget.stopwatch().enter(Phase.WRITE);
        permit.beginAnswer();
        return new AnswerStream(response.getOutputStream());
    }

    /** Waits for a large request's turn now: before the body is taken, or before a stream can no longer be refused. */
    public void turnLarge() {
        long start = clock.nanoTime();
        permit.turnLarge();
        budget.extendDeadline(clock.nanoTime() - start);
    }

    public boolean isLarge() {
        return permit.isLarge();
    }

    /** Whether the body came so slowly that another request took this one's slot. */
    public static boolean wasUploadDisplaced(ServletRequest request) {
        AdmittedRequest admitted = of(request);
        return admitted != null && admitted.connection.upload().isAborted();
    }

    @Override
    public void close() {
        permit.close();
    }

    /** A request's bytes as they arrive, held to the limits on their number and on the wait for them. */
    private final class BodyStream extends InputStream {
        private final InputStream in;

        BodyStream(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            var one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = connection.upload().await(() -> in.read(buffer, offset, length), budget);
            budget.requireBodyFits(connection.upload().bytes());
            budget.spend(Math.max(0, count));
            return count;
        }
    }

    /** An answer's bytes as they leave, held to the limit on the wait for the caller to take them. */
    private final class AnswerStream extends OutputStream {
        /** The wait is checked between writes, so none may be long. */
        private static final int MAX_WRITE_LENGTH = 1 << 16;

        private final OutputStream out;

        AnswerStream(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                int from = offset + done;
                int count = Math.min(MAX_WRITE_LENGTH, length - done);
                done += connection.download().await(() -> send(bytes, from, count), budget);
            }
        }

        @Override
        public void flush() throws IOException {
            connection.download().await(this::sendBuffered, budget);
        }

        private int send(byte[] bytes, int from, int count) throws IOException {
            out.write(bytes, from, count);
            return count;
        }

        private int sendBuffered() throws IOException {
            out.flush();
            return 0;
        }
    }
}
