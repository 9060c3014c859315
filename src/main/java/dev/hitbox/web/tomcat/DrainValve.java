package dev.hitbox.web.tomcat;

import dev.hitbox.budget.MonotonicClock;
import dev.hitbox.ops.HitboxProperties;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;
import org.apache.tomcat.util.net.ApplicationBufferHandler;

/**
 * Discards the rest of a body that was answered early, since many clients read nothing until they have sent it all.
 * Tomcat would do so too, but for any length of time, on any number of threads, and not after a 100 Continue.
 */
final class DrainValve extends ValveBase {
    private final Semaphore threads;
    private final long timeoutNanos;
    private final MonotonicClock clock;

    DrainValve(HitboxProperties properties, MonotonicClock clock) {
        super(true);
        this.clock = clock;
        threads = new Semaphore(properties.admission().requests());
        timeoutNanos = properties.limits().upload().toNanos();
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        getNext().invoke(request, response);
        if (!request.isFinished() && !drain(request, response)) {
            request.getCoyoteRequest().action(ActionCode.DISABLE_SWALLOW_INPUT, null);
        }
    }

    private boolean drain(Request request, Response response) {
        boolean broken = response.isError() || response.getStatus() == HttpServletResponse.SC_REQUEST_TIMEOUT;
        if (broken || !threads.tryAcquire()) {
            return false;
        }
        try {
            response.finishResponse();
            return reachesEnd(request);
        } catch (IOException callerLeft) {
            return false;
        } finally {
            threads.release();
        }
    }

    private boolean reachesEnd(Request request) throws IOException {
        long deadline = clock.nanoTime() + timeoutNanos;
        var buffer = new DiscardingBuffer();
        while (clock.nanoTime() - deadline < 0) {
            if (request.getCoyoteRequest().doRead(buffer) < 0) {
                return true;
            }
        }
        return false;
    }

    /** Is handed views of Tomcat's own buffer, so nothing is copied. */
    private static final class DiscardingBuffer implements ApplicationBufferHandler {
        private ByteBuffer last = ByteBuffer.allocate(0);

        @Override
        public void setByteBuffer(ByteBuffer buffer) {
            last = buffer;
        }

        @Override
        public ByteBuffer getByteBuffer() {
            return last;
        }

        @Override
        public void expand(int size) {}
    }
}
