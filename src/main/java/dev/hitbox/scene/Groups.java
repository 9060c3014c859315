package dev.hitbox.scene;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The groups of a scene: sets of shapes, such as an image's or a floor's, that do not meet each other's. */
public final class Groups {
    private static final int SHAPES_PER_TASK = 2048;

    private Groups() {}

    /**
     * Whether shapes of these groups meet: what has a group meets its own and what has none, and what has none meets
     * all. Pairs and suppression do not ask, since there the shapes without a group form one of their own.
     */
    public static boolean meet(@Nullable String a, @Nullable String b) {
        return a == null || b == null || a.equals(b);
    }

    /** How many groups make a task that is worth giving to another core. */
    public static int perTask(int groups, int shapes) {
        return 1 + (int) ((long) SHAPES_PER_TASK * groups / Math.max(SHAPES_PER_TASK, shapes));
    }

    /** A group's rows, less those of the empty shape. */
    public static int[] withoutEmpty(Scene scene, int[] rows) {
        if (scene.hasOnlyBoxesAndCircles()) {
            return rows;
        }
        for (int row : rows) {
            if (scene.isEmpty(row)) {
                return Arrays.stream(rows)
                        .filter(other -> !scene.isEmpty(other))
                        .toArray();
            }
        }
        return rows;
    }

    /** Splits a group's rows by layer, in time that does not depend on the layers of other groups. */
    public static void forEachLayer(Scene scene, int[] rows, Budget budget, BiConsumer<String, int[]> visitor) {
        var keys = new PairList(budget);
        for (int row : rows) {
            keys.add(Pair.of(scene.layers().codeAt(row), row));
        }
        keys.sort();
        for (int from = 0; from < rows.length; ) {
            int start = from;
            from = keys.lowerBound(Pair.of(Pair.first(keys.get(start)) + 1, 0));
            var layer = new int[from - start];
            Arrays.setAll(layer, k -> Pair.second(keys.get(start + k)));
            visitor.accept(scene.layer(layer[0]), layer);
        }
        keys.close();
    }

    /** Refuses a group that the two lists spell differently. */
    public static void requireSpeltAlike(Scene first, Scene second, Budget budget) {
        Spellings.requireAlike("group", first.groups().names(), second.groups().names(), budget);
    }

    /** For a route that keeps groups apart, where a shape that lacks one is most likely a mistake. */
    public static void warnIfMixed(String list, Scene scene, Warnings warnings) {
        if (scene.groups().count() <= 1 || scene.groups().codeOf(null) == DictionaryColumn.ABSENT) {
            return;
        }
        var without = IntStream.range(0, scene.size())
                .filter(row -> scene.group(row) == null && !scene.isEmpty(row))
                .summaryStatistics();
        if (without.getCount() > 0 && IntStream.range(0, scene.size()).anyMatch(row -> scene.group(row) != null)) {
            warnings.add("In " + list + ", some have a group and " + without.getCount()
                    + " have none, such as the one at position " + without.getMin()
                    + ". Those form a group of their own, and meet no others.");
        }
    }
}
