package dev.hitbox.budget;

import dev.hitbox.error.LimitException;

/** One request's access to the memory and cores that all requests share. Safe to call from any thread. */
public interface Resources {
    /** Any amount of memory, and no core but the caller's. */
    Resources UNMETERED = new Resources() {
        @Override
        public void reserve(long bytes) {}

        @Override
        public void release(long bytes) {}

        @Override
        public boolean offload(Runnable task, Runnable afterwards) {
            return false;
        }
    };

    /**
     * Claims heap that is about to be allocated, until it is released or the request ends.
     *
     * @throws LimitException if that much cannot be had
     */
    void reserve(long bytes);

    void release(long bytes);

    /**
     * Told now and then how much work a thread has done, so that a long request can be made to wait for a core.
     *
     * @throws LimitException if the request may not go on
     */
    default void working(long spent) {}

    /**
     * Starts the task on an idle core, or returns false if there is none or no thread can be started.
     *
     * @param afterwards runs once the core counts as idle again, so that whoever waits for it can have that core next
     */
    boolean offload(Runnable task, Runnable afterwards);
}
