package dev.hitbox.bench;

/** The {@link System#nanoTime} at which a contender is given up. */
record Cutoff(long nanoTime) {
    static final class Passed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    static Cutoff after(double millis) {
        return new Cutoff(System.nanoTime() + (long) (millis * 1e6));
    }

    /** Throws once the time is up. It reads the clock only on some turns of a loop. */
    void check(int turn) {
        if (turn % 256 == 0 && System.nanoTime() - nanoTime > 0) {
            throw new Passed();
        }
    }
}
