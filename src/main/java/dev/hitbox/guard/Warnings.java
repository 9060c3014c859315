package dev.hitbox.guard;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An answer's warnings: each once, in the order they arose, and no more than a person would read. */
public final class Warnings {
    private static final int MOST = 100;

    private final Set<String> texts = new LinkedHashSet<>();

    public void add(String warning) {
        if (texts.size() < MOST) {
            texts.add(warning);
        } else if (!texts.contains(warning)) {
            texts.add("There are more warnings than these " + MOST + ".");
        }
    }

    public List<String> list() {
        return List.copyOf(texts);
    }
}
