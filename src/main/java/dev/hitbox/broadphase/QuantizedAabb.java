package dev.hitbox.broadphase;

/**
 * An AABB quantized into one long, its key, so that one subtraction tests two boxes (SIMD within a register).
 *
 * <p>From the low end, four 16-bit lanes hold minX, minY and the complements of maxX and maxY, each rounded to 15 bits
 * by the {@link Quadtree}. The top bit of a lane is a guard: clear in a key, set in a probe, and still set after
 * the subtraction exactly if that lane did not borrow. Rounding is monotonic, so only a tie in some lane needs an exact
 * test.
 */
final class QuantizedAabb {
    static final int BITS = 15;
    static final int MAX = (1 << BITS) - 1;

    private static final long ONES = 0x0001_0001_0001_0001L;
    private static final long GUARDS = ONES << BITS;

    private QuantizedAabb() {}

    static long of(int minX, int minY, int maxX, int maxY) {
        return minX | (long) minY << 16 | (long) (MAX - maxX) << 32 | (long) (MAX - maxY) << 48;
    }

    static int minX(long key) {
        return (int) key & MAX;
    }

    static int minY(long key) {
        return (int) (key >>> 16) & MAX;
    }

    static int maxX(long key) {
        return (int) (~key >>> 32) & MAX;
    }

    static int maxY(long key) {
        return (int) (~key >>> 48) & MAX;
    }

    /** The most that each lane of an overlapping box's key can hold, with the guards set. */
    static long probe(long key) {
        return ~Long.rotateLeft(key, 32);
    }

    static boolean mayOverlap(long probe, long key) {
        return ((probe - key) & GUARDS) == GUARDS;
    }

    /** For boxes that {@linkplain #mayOverlap may overlap}: whether no lane is a tie. */
    static boolean mustOverlap(long probe, long key) {
        return mayOverlap(probe - ONES, key);
    }
}
