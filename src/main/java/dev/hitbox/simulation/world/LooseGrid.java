package dev.hitbox.simulation.world;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.Arrays;
import java.util.HashMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the bodies whose boxes overlap, while the boxes change one at a time: a hierarchical hash grid. Each level's
 * cells are four times as wide as the last's. A box is stored in the cell of its least corner, on the first level whose
 * cells are wider than it, so a search need look only one cell back.
 *
 * <p>Each group has cells of its own, so groups that lie on top of each other cost a search nothing. A body in a group
 * has a second entry in {@link #ALL_GROUPS}, where those without one look for it.
 */
final class LooseGrid {
    /** Cells from 2^−128 to 2^126 wide, which is more than any step can travel. */
    private static final int LEVELS = 128;

    private static final int NO_GROUP = 0;
    private static final int ALL_GROUPS = 1;
    private static final int END = -1;

    private final Boxes boxes;
    private final Bodies bodies;
    private final Budget budget;

    /** By body, with the named groups numbered after {@link #ALL_GROUPS}. */
    private final int[] groups;

    private final int buckets;
    private final LinkedLists byCell;

    /** A list, and its length, for each level of each group. */
    private final LinkedLists byLevel;

    private final int[] population;

    /** The last search that met each body: two cells may share a bucket. */
    private final long[] seen;

    private final int[] found;
    private int foundCount;
    private long search;
    private boolean filled;
    private int lowest;
    private int highest;

    LooseGrid(Boxes boxes, Bodies bodies, Budget budget) {
        this.boxes = boxes;
        this.bodies = bodies;
        this.budget = budget;
        var numbers = new HashMap<@Nullable String, Integer>();
        numbers.put(null, NO_GROUP);
        groups = new int[bodies.count];
        Arrays.setAll(groups, i -> numbers.computeIfAbsent(bodies.tags(i).group(), unused -> numbers.size() + 1));
        budget.reserve(2L * Integer.BYTES * LEVELS * (numbers.size() + 1));
        population = new int[Math.multiplyExact(LEVELS, numbers.size() + 1)];
        int entries = hasGroups() ? 2 * bodies.count : bodies.count;
        buckets = 4 * Integer.highestOneBit(entries);
        byCell = new LinkedLists(entries, buckets);
        byLevel = new LinkedLists(entries, population.length);
        seen = new long[bodies.count];
        found = new int[bodies.count];
    }

    boolean hasGroups() {
        return population.length > 2 * LEVELS;
    }

    /** Drops all entries. The next search enters the bodies that are then in play. */
    void clear() {
        filled = false;
    }

    /** Changes a body's box. */
    void move(int i, Bounds box) {
        if (filled) {
            forEachEntry(i, this::remove);
        }
        boxes.set(i, box);
        if (filled) {
            forEachEntry(i, this::add);
        }
    }

    /** The bodies, in ascending order, that one can collide with and whose boxes share a point with its own. */
    int[] overlapping(int i) {
        if (!filled) {
            fill();
        }
        seen[i] = ++search;
        foundCount = 0;
        for (int level = lowest; level <= highest; level++) {
            searchLevel(NO_GROUP, level, i);
            searchLevel(groups[i] == NO_GROUP ? ALL_GROUPS : groups[i], level, i);
        }
        Arrays.sort(found, 0, foundCount);
        return Arrays.copyOf(found, foundCount);
    }

    private void fill() {
        byCell.clear();
        byLevel.clear();
        Arrays.fill(population, 0);
        lowest = LEVELS;
        highest = -1;
        bodies.forEachInPlay(i -> forEachEntry(i, this::add));
        filled = true;
    }

    private void forEachEntry(int i, IntConsumer action) {
        action.accept(i);
        if (groups[i] != NO_GROUP) {
            action.accept(bodies.count + i);
        }
    }

    private int bodyOf(int entry) {
        return entry < bodies.count ? entry : entry - bodies.count;
    }

    private int levelListOf(int entry) {
        int i = bodyOf(entry);
        double side = Math.max(boxes.maxX(i) - boxes.minX(i), boxes.maxY(i) - boxes.minY(i));
        int level = Math.max(0, Math.min(LEVELS - 1, (Math.getExponent(side) + 2 + LEVELS) >> 1));
        return (entry == i ? groups[i] : ALL_GROUPS) * LEVELS + level;
    }

    private void add(int entry) {
        int i = bodyOf(entry);
        int list = levelListOf(entry);
        int level = list % LEVELS;
        byCell.add(bucket(list, cell(boxes.minX(i), level), cell(boxes.minY(i), level)), entry);
        byLevel.add(list, entry);
        population[list]++;
        lowest = Math.min(lowest, level);
        highest = Math.max(highest, level);
    }

    private void remove(int entry) {
        byCell.remove(entry);
        byLevel.remove(entry);
        population[levelListOf(entry)]--;
    }

    private void searchLevel(int group, int level, int i) {
        int list = group * LEVELS + level;
        if (population[list] == 0) {
            return;
        }
        long firstColumn = cell(boxes.minX(i), level) - 1;
        long firstRow = cell(boxes.minY(i), level) - 1;
        long lastColumn = cell(boxes.maxX(i), level);
        long lastRow = cell(boxes.maxY(i), level);
        if ((lastColumn - firstColumn + 1.0) * (lastRow - firstRow + 1.0) > population[list]) {
            searchList(byLevel, list, i);
            return;
        }
        for (long row = firstRow; row <= lastRow; row++) {
            for (long column = firstColumn; column <= lastColumn; column++) {
                searchList(byCell, bucket(list, column, row), i);
            }
        }
    }

    /** Also takes out the removed bodies that it meets, which would pile up at a sink. */
    private void searchList(LinkedLists lists, int list, int i) {
        int tests = 1;
        for (int entry = lists.first(list); entry != END; entry = lists.next[entry], tests++) {
            int j = bodyOf(entry);
            if (bodies.removed[j]) {
                remove(entry);
            } else if (boxes.overlap(i, boxes, j) && seen[j] != search && bodies.canCollide(i, j)) {
                seen[j] = search;
                found[foundCount++] = j;
            }
        }
        budget.spend(tests);
    }

    /** Clamped, so that differences of cells cannot overflow. */
    private static long cell(double coordinate, int level) {
        double cellsPerUnit = Double.longBitsToDouble((long) (Double.MAX_EXPONENT + LEVELS - 2 * level) << 52);
        return Math.max(-1L << 61, Math.min(1L << 61, (long) Math.floor(coordinate * cellsPerUnit)));
    }

    /** Neighbours in a row get neighbouring buckets, which keeps a search in few cache lines. */
    private int bucket(int list, long column, long row) {
        long scrambled = (row * population.length + list) * 0x9E3779B97F4A7C15L;
        return (int) ((scrambled >>> 32) + column) & (buckets - 1);
    }

    /** Intrusive doubly linked lists of entries, each in at most one. An entry that is removed keeps its successor. */
    private static final class LinkedLists {
        /** The entries' successors, and after those each list's first entry. */
        final int[] next;

        private final int[] previous;

        LinkedLists(int entries, int lists) {
            next = new int[entries + lists];
            previous = new int[entries];
        }

        void clear() {
            Arrays.fill(next, previous.length, next.length, END);
        }

        int first(int list) {
            return next[previous.length + list];
        }

        void add(int list, int entry) {
            link(entry, first(list));
            link(previous.length + list, entry);
        }

        void remove(int entry) {
            link(previous[entry], next[entry]);
        }

        private void link(int before, int after) {
            next[before] = after;
            if (after != END) {
                previous[after] = before;
            }
        }
    }
}
