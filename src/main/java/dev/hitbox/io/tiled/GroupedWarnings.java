package dev.hitbox.io.tiled;

import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Groups a map's warnings by cause, so that a thousand ellipses do not crowd out everything else. */
final class GroupedWarnings {
    private final Map<String, Set<String>> places = new LinkedHashMap<>();

    void add(String cause, String place) {
        Set<String> known = places.computeIfAbsent(cause, key -> new LinkedHashSet<>());
        if (!known.contains(place)) {
            known.add(known.size() < Quote.MAX_ITEMS ? place : "and more");
        }
    }

    void addTo(Warnings warnings) {
        places.forEach((cause, known) -> warnings.add(cause + ": " + String.join(", ", known) + "."));
    }
}
