package dev.hitbox.budget;

/**
 * Heap that one owner has claimed, such as a buffer that grows or a search's lists, and gives back by closing. It
 * belongs to the thread of its {@link Budget}. One that is never closed ends with that budget's scope.
 */
public final class Reservation implements AutoCloseable {
    private final Budget budget;
    private long bytes;

    Reservation(Budget budget) {
        this.budget = budget;
    }

    /** Claims more, before it is allocated. */
    public void add(long more) {
        resize(bytes + more);
    }

    /** Claims, or gives back, the difference from what it holds. */
    public void resize(long size) {
        long change = size - bytes;
        bytes = size;
        if (change < 0) {
            budget.release(-change);
        } else {
            budget.reserve(change);
        }
    }

    public long bytes() {
        return bytes;
    }

    @Override
    public void close() {
        resize(0);
    }
}
