package dev.hitbox.broadphase;

/** Takes the {@link Pair pairs} that one thread finds, a batch at a time. */
@FunctionalInterface
public interface PairSink {
    /** Takes the first {@code count} pairs. The sink may overwrite the array, and must not keep it. */
    void accept(long[] pairs, int count);
}
