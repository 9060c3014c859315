package dev.hitbox.budget;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** The system's clock, which a test can move forward instead of sleeping. */
public final class SkippingClock implements MonotonicClock {
    private final AtomicLong skipped = new AtomicLong();

    public void skip(Duration time) {
        skipped.addAndGet(time.toNanos());
    }

    @Override
    public long nanoTime() {
        return System.nanoTime() + skipped.get();
    }
}
