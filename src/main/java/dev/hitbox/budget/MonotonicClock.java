package dev.hitbox.budget;

/** The source of time for deadlines and timeouts, which tests move forward instead of sleeping. */
public interface MonotonicClock {
    MonotonicClock SYSTEM = System::nanoTime;

    /** As {@link System#nanoTime}: only differences have a meaning. */
    long nanoTime();
}
