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
            return new BodyStream(request.getInputStream(), connection.upload(), budget);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Begins the write phase. */
    public OutputStream answer() throws IOException {
        budget.stopwatch().enter(Phase.WRITE);
        permit.beginAnswer();
        return new AnswerStream(response.getOutputStream(), connection.download(), budget);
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
}
