package dev.hitbox.ops;

import java.time.Duration;
import org.springframework.boot.autoconfigure.context.LifecycleProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.stereotype.Component;

/**
 * What happens between Spring's dropping readiness and its closing the port: a delay in which load balancers notice.
 * Spring then gives requests a grace to finish. Those still at work near its end get a 503 rather than no answer.
 */
@Component
public final class Shutdown implements ApplicationListener<ContextClosedEvent> {
    private static final double SHARE_OF_GRACE_FOR_WORK = 0.8;

    private final ApplicationContext context;
    private final Duration delay;
    private final Duration grace;
    private volatile boolean begun;
    private volatile boolean workStopped;

    Shutdown(ApplicationContext context, HitboxProperties settings, LifecycleProperties lifecycle) {
        this.context = context;
        this.delay = settings.shutdownDelay();
        this.grace = lifecycle.getTimeoutPerShutdownPhase();
    }

    /** Whether requests still at work must be refused, so that they can be sent to another replica. */
    public boolean isWorkStopped() {
        return workStopped;
    }

    public boolean hasBegun() {
        return begun;
    }

    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        // A management port has a context of its own, whose events arrive here too.
        if (!event.getApplicationContext().equals(context)) {
            return;
        }
        begun = true;
        pause(delay.toMillis());
        // The JVM's common pool may have a single thread, and that one may be doing the closing.
        var timer = new Thread(this::stopWorkLater, "shutdown-timer");
        timer.setDaemon(true);
        timer.start();
    }

    private void stopWorkLater() {
        pause((long) (SHARE_OF_GRACE_FOR_WORK * grace.toMillis()));
        workStopped = true;
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
