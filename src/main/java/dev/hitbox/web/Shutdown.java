package dev.hitbox.web;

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
final class Shutdown implements ApplicationListener<ContextClosedEvent> {
    private static final double SHARE_OF_GRACE_FOR_WORK = 0.8;

    private final ApplicationContext context;
    private final AdmissionControl capacity;
    private final Duration delay;
    private final Duration grace;
    private volatile boolean begun;

    Shutdown(
            ApplicationContext context,
            AdmissionControl capacity,
            HitboxProperties settings,
            LifecycleProperties lifecycle) {
        this.context = context;
        this.capacity = capacity;
        this.delay = settings.shutdownDelay();
        this.grace = lifecycle.getTimeoutPerShutdownPhase();
    }

    boolean hasBegun() {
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
        capacity.stop();
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
