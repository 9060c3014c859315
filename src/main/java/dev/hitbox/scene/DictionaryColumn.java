package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dictionary-encoded column of names that repeat, such as layers or groups. Codes are in order of first use. */
public final class DictionaryColumn {
    public static final int ABSENT = -1;

    private final List<@Nullable String> names = new ArrayList<>();
    private final Map<@Nullable String, Integer> codes = new LinkedHashMap<>();

    /** Rows past its end have code 0, so a column of one name takes no room. */
    private int[] column = new int[0];

    private int[] sizes = new int[1];

    private int rows;
    private int lastCode = ABSENT;

    /** Adds a run of one or more rows with this name. */
    void add(@Nullable String name, int count, Reservation held) {
        if (lastCode == ABSENT || !Objects.equals(name, names.get(lastCode))) {
            lastCode = intern(name, held);
        }
        if (lastCode != 0) {
            if (rows + count > column.length) {
                held.add(4L * (2 * rows + count - column.length));
                column = Arrays.copyOf(column, 2 * rows + count);
            }
            Arrays.fill(column, rows, rows + count, lastCode);
        }
        sizes[lastCode] += count;
        rows += count;
    }

    private int intern(@Nullable String name, Reservation held) {
        return codes.computeIfAbsent(name, unused -> {
            held.add(160 + (name == null ? 0 : 2L * name.length()));
            names.add(name);
            sizes = names.size() <= sizes.length ? sizes : Arrays.copyOf(sizes, 2 * sizes.length);
            return names.size() - 1;
        });
    }

    /** The number of different names. */
    public int count() {
        return names.size();
    }

    /** For a column in which every row has a name. */
    @SuppressWarnings("NullAway")
    Set<String> names() {
        return Collections.unmodifiableSet(codes.keySet());
    }

    /** The number of pairs of a row of this column and one of another that have the same name. */
    public long pairsWith(DictionaryColumn other) {
        if (other.count() < count()) {
            return other.pairsWith(this);
        }
        long pairs = 0;
        for (int code = 0; code < count(); code++) {
            int match = other.codeOf(name(code));
            pairs += match == ABSENT ? 0 : (long) sizes[code] * other.sizes[match];
        }
        return pairs;
    }

    int codeAt(int row) {
        return row < column.length ? column[row] : 0;
    }

    public int codeOf(@Nullable String name) {
        return codes.getOrDefault(name, ABSENT);
    }

    public @Nullable String name(int code) {
        return names.get(code);
    }

    /** For each code, its rows in rising order. */
    public int[][] rowsByCode(Budget budget) {
        budget.reserve(4L * rows + 24L * count());
        if (count() == 1) {
            var all = new int[rows];
            for (int row = 0; row < rows; row++) {
                all[row] = row;
            }
            return new int[][] {all};
        }
        int[] left = sizes.clone();
        var members = new int[count()][];
        Arrays.setAll(members, code -> new int[sizes[code]]);
        for (int row = rows - 1; row >= 0; row--) {
            members[codeAt(row)][--left[codeAt(row)]] = row;
        }
        return members;
    }
}
