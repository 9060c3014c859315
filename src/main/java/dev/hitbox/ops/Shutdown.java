package dev.hitbox.ops;

import dev.hitbox.budget.MonotonicClock;
import org.springframework.boot.autoconfigure.context.LifecycleProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.stereotype.Component;

/**
 * Graceful shutdown. Between Spring's dropping readiness and its closing the port comes a delay, in which load balancers
 * notice. Spring then gives requests a grace period. Those still at work near its end get a 503 rather than no answer.
 */
@Component
public final class Shutdown implements ApplicationListener<ContextClosedEvent> {
    private static final double WORKING_FRACTION_OF_GRACE = 0.8;
    private static final long POLL_MILLIS = 10;

    private final ApplicationContext context;
    private final MonotonicClock clock;
    private final long delayNanos;
    private final long workNanos;
    private volatile long begunAt;
    private volatile boolean begun;

    Shutdown(
            ApplicationContext context,
            HitboxProperties properties,
            LifecycleProperties lifecycle,
            MonotonicClock clock) {
        this.context = context;
        this.clock = clock;
        this.delayNanos = properties.shutdownDelay().toNanos();
        this.workNanos = (long) (WORKING_FRACTION_OF_GRACE
                * lifecycle.getTimeoutPerShutdownPhase().toNanos());
    }

    public boolean hasBegun() {
        return begun;
    }

    /** Whether requests still at work must be refused, so that they can be sent to another replica. */
    public boolean isWorkStopped() {
        return begun && clock.nanoTime() - begunAt > delayNanos + workNanos;
    }

    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        // A management port has a context of its own, whose events arrive here too.
        if (!event.getApplicationContext().equals(context)) {
            return;
        }
        begunAt = clock.nanoTime();
        begun = true;
        try {
            while (clock.nanoTime() - begunAt < delayNanos) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
