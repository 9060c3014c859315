package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spatial indexes that follow {@link Groups#meet}: one of all rows, one for each group, and one of the rows without a
 * group. A query so never visits another group, however many lie on top of its own.
 *
 * @param <T> the index of some rows
 */
public final class GroupIndex<T> {
    private static final int BYTES_PER_GROUP = 320;

    private final List<T> whole;

    /** What a group that no row has sees. */
    private final List<T> ungrouped;

    private final Map<String, List<T>> byGroup = new HashMap<>();

    /** Calls {@code index} with rows in the order given, and only once if no row has a group. */
    public GroupIndex(int[] rows, IntFunction<@Nullable String> groupOf, Function<int[], T> index, Budget budget) {
        whole = List.of(index.apply(rows));
        if (Arrays.stream(rows).mapToObj(groupOf).allMatch(Objects::isNull)) {
            ungrouped = whole;
            return;
        }
        var members = new LinkedHashMap<@Nullable String, IntStream.Builder>();
        for (int row : rows) {
            members.computeIfAbsent(groupOf.apply(row), group -> {
                        budget.reserve(BYTES_PER_GROUP);
                        return IntStream.builder();
                    })
                    .add(row);
        }
        IntStream.Builder without = members.remove(null);
        ungrouped = without == null
                ? List.of()
                : List.of(index.apply(without.build().toArray()));
        members.forEach((group, own) -> byGroup.put(
                group,
                Stream.concat(Stream.of(index.apply(own.build().toArray())), ungrouped.stream())
                        .toList()));
    }

    /** The indexes, two at most, that together hold each row that this group meets, once. */
    public List<T> seenBy(@Nullable String group) {
        return group == null ? whole : byGroup.getOrDefault(group, ungrouped);
    }

    /** The index, if there is one, of the rows in this very group, where those without a group form one of their own. */
    List<T> of(@Nullable String group) {
        if (group == null) {
            return ungrouped;
        }
        return byGroup.containsKey(group) ? seenBy(group).subList(0, 1) : List.of();
    }
}
