package dev.hitbox.ops.scenes;

/** The heap that requests share, of which scenes take a part. */
public interface SharedHeap {
    /** Its size before any scene was taken off. */
    long total();

    /** Claims bytes as a request would, and waits for them as long. False if requests hold them all that time. */
    boolean claim(long bytes);

    void release(long bytes);

    /** Makes a claim lasting, so that it no longer counts as memory that requests have. A negative number undoes that. */
    void setAside(long bytes);
}
