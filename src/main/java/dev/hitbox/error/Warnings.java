package dev.hitbox.error;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An answer's warnings: each once, in the order they arose, and no more than a person would read. */
public final class Warnings {
    private static final int MAX_COUNT = 100;

    private final Set<String> first = new LinkedHashSet<>();
    private final Set<String> texts = new LinkedHashSet<>();

    public void add(String warning) {
        if (texts.size() < MAX_COUNT) {
            texts.add(warning);
        } else if (!texts.contains(warning)) {
            texts.add("There are more warnings than these " + MAX_COUNT + ".");
        }
    }

    /** For a warning that the answer may be to another question than was meant. These go ahead of all others. */
    public void addFirst(String warning) {
        if (first.size() < MAX_COUNT) {
            first.add(warning);
        }
    }

    public List<String> list() {
        return Stream.concat(first.stream(), texts.stream()).toList();
    }
}
