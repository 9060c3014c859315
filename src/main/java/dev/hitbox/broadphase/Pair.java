package dev.hitbox.broadphase;

/** Two indices in one long, so that pairs order by their first index and then by their second. */
public final class Pair {
    private Pair() {}

    /** Neither index may be negative. */
    public static long of(int a, int b) {
        return (long) a << 32 | b;
    }

    public static int first(long pair) {
        return (int) (pair >>> 32);
    }

    public static int second(long pair) {
        return (int) pair;
    }
}
