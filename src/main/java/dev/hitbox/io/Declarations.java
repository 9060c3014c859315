package dev.hitbox.io;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the files of one request say about things on which they must agree, such as their unit. */
public final class Declarations {
    private final Map<String, String> bySubject = new HashMap<>();

    /** What was declared of the subject before; null if this is the first. The caller reserves the memory. */
    public @Nullable String putIfAbsent(String subject, String value) {
        return bySubject.putIfAbsent(subject, value);
    }
}
