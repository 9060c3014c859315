package dev.hitbox.error;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An answer's warnings: each once, in the order they arose, and no more than a person would read. */
public final class Warnings {
    private static final int MAX_COUNT = 100;

    private final Set<String> texts = new LinkedHashSet<>();

    public void add(String warning) {
        if (texts.size() < MAX_COUNT) {
            texts.add(warning);
        } else if (!texts.contains(warning)) {
            texts.add("There are more warnings than these " + MAX_COUNT + ".");
        }
    }

    public List<String> list() {
        return List.copyOf(texts);
    }
}
