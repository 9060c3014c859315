package dev.hitbox.io.arrow;

import dev.hitbox.scene.Attributes;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;

/** The values of a dictionary-encoded column: one batch of them, and the deltas that later batches append. */
final class Dictionary {
    private final NavigableMap<Long, Vector> byFirstIndex = new TreeMap<>();
    private long size;

    void append(Vector values) {
        byFirstIndex.put(size, values);
        size += values.length();
    }

    boolean has(long index) {
        Map.Entry<Long, Vector> batch = batchOf(index);
        return batch.getValue().has((int) (index - batch.getKey()));
    }

    String text(long index, IntConsumer allocating) {
        Map.Entry<Long, Vector> batch = batchOf(index);
        return batch.getValue().values().text((int) (index - batch.getKey()), allocating);
    }

    Attributes.Type type(long index) {
        Map.Entry<Long, Vector> batch = batchOf(index);
        return batch.getValue().values().type((int) (index - batch.getKey()));
    }

    private Map.Entry<Long, Vector> batchOf(long index) {
        Map.Entry<Long, Vector> batch = byFirstIndex.floorEntry(index);
        if (batch == null || index >= size) {
            throw IpcReader.damaged("an index lies outside its dictionary");
        }
        return batch;
    }
}
