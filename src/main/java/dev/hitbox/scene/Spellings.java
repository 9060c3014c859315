package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.Tags;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds a group or layer that two lists spell differently, so that its shapes would silently not be compared. */
final class Spellings {
    /** Folders, leading zeros, a file's extension and a whole number's ".0". */
    private static final Pattern TRIMMINGS =
            Pattern.compile("^(?:.*[/\\\\])?(?:0+(?=\\d))?|\\.(?:[a-z][a-z0-9]{1,3}|0+)$");

    private static final Pattern GAP = Pattern.compile("(?<=.)[-_\\s]");

    private Spellings() {}

    /** Refuses a name of only the first list that looks like one of only the second. Null is no name. */
    static void requireAlike(String kind, Set<String> first, Set<String> second, Budget budget) {
        if (second.containsAll(first) || first.containsAll(second)) {
            return;
        }
        boolean anyShared = !Collections.disjoint(first, second);
        var onlyFirst = new HashMap<String, String>();
        try (var held = budget.hold(0)) {
            first.stream()
                    .filter(name -> name != null && !second.contains(name))
                    .forEach(name -> {
                        held.add(2 * Tags.bytes(name));
                        onlyFirst.putIfAbsent(stem(name, budget), name);
                    });
            for (String name : second) {
                String other = name == null || first.contains(name) ? null : onlyFirst.get(stem(name, budget));
                // Where other names do match, cam1/7.jpg and cam2/7.jpg are two images.
                if (other != null && !(anyShared && name.contains("/") && other.contains("/"))) {
                    throw InvalidInputException.at(
                            "/against",
                            "The " + kind + " " + Quote.of(other) + " of shapes and " + Quote.of(name)
                                    + " of against differ only in spelling, so they would not meet. Spell them alike if"
                                    + " they are the same, or rename one if they are not.");
                }
            }
        }
    }

    private static String stem(String name, Budget budget) {
        budget.spend(64L + name.length());
        return GAP.matcher(
                        TRIMMINGS.matcher(name.strip().toLowerCase(Locale.ROOT)).replaceAll(""))
                .replaceAll(" ");
    }
}
