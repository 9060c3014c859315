package dev.hitbox.simulation.world;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.Arrays;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * Verlet neighbour lists over fat AABBs. Each body is given a box that it will stay in, and its neighbours are exactly
 * the bodies in play whose boxes overlap its own and whose layer and group it meets, however they are found.
 *
 * <p>{@link #rebuild} runs the broad phase on all the boxes at once. A box that changes afterwards is looked up in a
 * {@link LooseGrid}, which is filled only if that happens. The broad phase knows no groups, so where there are several,
 * every box is looked up.
 */
public final class NeighbourLists {
    /** Up to this many bodies, testing every box beats any index. */
    private static final int BRUTE_FORCE_LIMIT = 32;

    private final Bodies bodies;
    private final Budget budget;
    private final Boxes boxes;
    private final AdjacencyLists table;

    /** Rows of the table that may lack a partner. */
    private final boolean[] stale;

    private final IntList found = new IntList();
    private final IntList row = new IntList();
    private final IntList around = new IntList();

    /** Each body's group as a number; {@link LooseGrid#SHARED} for none. */
    private final int[] groups;

    private final boolean hasSeveralGroups;

    /** Made when first needed: one that ignores groups, and then, if there are several, one that keeps them apart. */
    private LooseGrid[] grids = {};

    private boolean tableIsValid;
    private boolean gridIsFilled;

    NeighbourLists(Bodies bodies, BroadPhase broadPhase, Budget budget) {
        this.bodies = bodies;
        this.budget = budget;
        boxes = new Boxes(bodies.count);
        table = new AdjacencyLists(broadPhase, bodies.removed, budget);
        stale = new boolean[bodies.count];
        var numbers = new HashMap<@Nullable String, Integer>();
        numbers.put(null, LooseGrid.SHARED);
        groups = new int[bodies.count];
        Arrays.setAll(groups, i -> numbers.computeIfAbsent(bodies.tags(i).group(), unused -> numbers.size()));
        hasSeveralGroups = numbers.size() > 2;
    }

    /** Drops all boxes. Each body in play must get a new one before the next {@link #rebuild}. */
    public void reset() {
        tableIsValid = false;
        gridIsFilled = false;
    }

    /** Sets the swept box of a body that travels by (dx, dy) from an anchor position, with a margin all round. */
    public void setBox(int i, double x, double y, double dx, double dy, double margin) {
        if (gridIsFilled) {
            for (LooseGrid grid : grids) {
                grid.remove(i);
            }
        }
        boxes.set(
                i,
                x + (dx < 0 ? dx : 0) - bodies.left(i) - margin,
                y + (dy < 0 ? dy : 0) - bodies.below(i) - margin,
                x + (dx > 0 ? dx : 0) + bodies.right(i) + margin,
                y + (dy > 0 ? dy : 0) + bodies.above(i) + margin);
        if (gridIsFilled) {
            for (LooseGrid grid : grids) {
                grid.add(i);
            }
        }
    }

    /** Whether a body is inside its box with that margin to spare. */
    boolean boxContains(int i, double margin) {
        return boxes.minX(i) <= bodies.x[i] - bodies.left(i) - margin
                && boxes.minY(i) <= bodies.y[i] - bodies.below(i) - margin
                && boxes.maxX(i) >= bodies.x[i] + bodies.right(i) + margin
                && boxes.maxY(i) >= bodies.y[i] + bodies.above(i) + margin;
    }

    public void rebuild() {
        tableIsValid = bodies.count > BRUTE_FORCE_LIMIT && !hasSeveralGroups && table.fill(boxes);
        Arrays.fill(stale, false);
    }

    /** Centres the box on the body again, and keeps {@link #later} right. */
    void refit(int i, double margin) {
        Bounds before = boxes.get(i);
        setBox(i, bodies.x[i], bodies.y[i], 0, 0, margin);
        if (tableIsValid) {
            search(i, 0);
            for (int k = 0; k < found.size(); k++) {
                stale[Math.min(i, found.get(k))] |= !before.intersects(boxes.get(found.get(k)));
            }
        }
    }

    /** A body's neighbours after some index, itself or later, in order. The list is valid until the next such call. */
    public IntList later(int i, int after) {
        if (tableIsValid && !stale[i]) {
            found.clear();
            table.read(i, found);
        } else {
            search(i, after);
        }
        filter(i, after, row).sort();
        return row;
    }

    /** All of a body's neighbours, in no particular order. The list is valid until the next such call. */
    public IntList around(int i) {
        search(i, 0);
        return filter(i, -1, around);
    }

    private IntList filter(int i, int after, IntList kept) {
        budget.spend(4L * found.size());
        kept.clear();
        for (int k = 0; k < found.size(); k++) {
            int j = found.get(k);
            if (j > after && !bodies.removed[j] && boxes.overlap(i, boxes, j) && bodies.canCollide(i, j)) {
                kept.add(j);
            }
        }
        return kept;
    }

    /** Finds at least the other boxes from that index on that overlap this body's. */
    private void search(int i, int from) {
        found.clear();
        if (bodies.count > BRUTE_FORCE_LIMIT) {
            if (!gridIsFilled) {
                fillGrids();
            }
            grids[groups[i] == LooseGrid.SHARED ? 0 : grids.length - 1].findAround(i, found);
            return;
        }
        for (int j = from; j < bodies.count; j++) {
            if (j != i && boxes.overlap(i, boxes, j)) {
                found.add(j);
            }
        }
    }

    private void fillGrids() {
        if (grids.length == 0) {
            var whole = new LooseGrid(boxes, new int[bodies.count], budget);
            grids = hasSeveralGroups
                    ? new LooseGrid[] {whole, new LooseGrid(boxes, groups, budget)}
                    : new LooseGrid[] {whole};
        }
        gridIsFilled = true;
        for (LooseGrid grid : grids) {
            grid.clear();
            for (int i = 0; i < bodies.count; i++) {
                if (!bodies.removed[i]) {
                    grid.add(i);
                }
            }
        }
    }

    /** The broad phase's pairs of bodies, as adjacency lists: a row of higher indices for each body. */
    private static final class AdjacencyLists {
        /** Beyond this the pairs are not kept, so that a crowd on one spot needs no memory in its square. */
        private static final int MAX_PAIRS_PER_BODY = 12;

        private final BroadPhase broadPhase;
        private final boolean[] removed;
        private final Budget budget;

        /** Where each row's first entry is, or 0. An entry is a partner and then where the next entry is. */
        private final int[] rows;

        private int[] entries;
        private int end;
        private boolean overflowed;

        AdjacencyLists(BroadPhase broadPhase, boolean[] removed, Budget budget) {
            this.broadPhase = broadPhase;
            this.removed = removed;
            this.budget = budget;
            budget.reserve(2L * Integer.BYTES * MAX_PAIRS_PER_BODY * removed.length);
            rows = new int[removed.length];
            entries = new int[2 + 2 * removed.length];
        }

        /** Finds the pairs among the bodies in play, or returns false if they are too many. */
        boolean fill(Boxes boxes) {
            Arrays.fill(rows, 0);
            end = 2;
            overflowed = false;
            int[] inPlay = inPlay();
            Boxes searched = inPlay.length == boxes.size() ? boxes : select(boxes, inPlay);
            broadPhase.within(searched, budget, unused -> (pairs, count) -> add(pairs, count, inPlay));
            return !overflowed;
        }

        /** Adds a body's row to a list, in no particular order. */
        void read(int body, IntList row) {
            for (int at = rows[body]; at != 0; at = entries[at + 1]) {
                row.add(entries[at]);
            }
        }

        private int[] inPlay() {
            var indices = new int[removed.length];
            int count = 0;
            for (int i = 0; i < removed.length; i++) {
                if (!removed[i]) {
                    indices[count++] = i;
                }
            }
            return count == indices.length ? indices : Arrays.copyOf(indices, count);
        }

        private static Boxes select(Boxes boxes, int[] indices) {
            var selected = new Boxes(indices.length);
            for (int i = 0; i < indices.length; i++) {
                selected.set(i, boxes.get(indices[i]));
            }
            return selected;
        }

        private synchronized void add(long[] pairs, int count, int[] inPlay) {
            int capacity = 2 * MAX_PAIRS_PER_BODY * rows.length;
            int needed = end + 2 * count;
            overflowed |= needed > capacity;
            if (overflowed) {
                return;
            }
            if (needed > entries.length) {
                entries = Arrays.copyOf(entries, Math.min(capacity, 2 * needed));
            }
            for (int i = 0; i < count; i++, end += 2) {
                int first = inPlay[Pair.first(pairs[i])];
                entries[end] = inPlay[Pair.second(pairs[i])];
                entries[end + 1] = rows[first];
                rows[first] = end;
            }
        }
    }

    /**
     * A hierarchical hash grid of boxes that change one at a time. Each level's cells are four times as wide as the
     * last's. A box is stored in the cell of its least corner, on the first level whose cells are wider than it, so a
     * search need look only one cell back.
     *
     * <p>Each group of boxes has cells and levels of its own, so groups that lie on top of each other cost a search
     * nothing.
     */
    private static final class LooseGrid {
        /** Cells from 2^−128 to 2^126 wide, which is more than any step can travel. */
        private static final int LEVELS = 128;

        /** The group whose boxes every search looks at. */
        static final int SHARED = 0;

        private final Boxes boxes;
        private final int[] groups;
        private final Budget budget;
        private final int buckets;
        private final BucketLists byCell;

        /** By {@link #levelList}. */
        private final BucketLists byLevel;

        private final int[] population;

        /** The last search that met each box: two cells may share a bucket. */
        private final long[] seen;

        private long search;
        private int lowest;
        private int highest;

        /** The boxes' groups are numbered from {@link #SHARED} up. */
        LooseGrid(Boxes boxes, int[] groups, Budget budget) {
            int groupCount = 1 + Arrays.stream(groups).max().orElse(SHARED);
            budget.reserve(2L * Integer.BYTES * LEVELS * groupCount);
            int lists = Math.multiplyExact(LEVELS, groupCount);
            population = new int[lists];
            this.boxes = boxes;
            this.groups = groups;
            this.budget = budget;
            buckets = 4 * Integer.highestOneBit(boxes.size());
            byCell = new BucketLists(boxes.size(), buckets);
            byLevel = new BucketLists(boxes.size(), lists);
            seen = new long[boxes.size()];
        }

        /** Must be called before the first use. */
        void clear() {
            byCell.clear();
            byLevel.clear();
            Arrays.fill(population, 0);
            lowest = LEVELS;
            highest = -1;
        }

        void add(int i) {
            int level = level(i);
            int list = levelList(groups[i], level);
            double scale = cellsPerUnit(level);
            byCell.add(bucket(list, cell(boxes.minX(i) * scale), cell(boxes.minY(i) * scale)), i);
            byLevel.add(list, i);
            population[list]++;
            lowest = Math.min(lowest, level);
            highest = Math.max(highest, level);
        }

        /** Must be called before the box changes. */
        void remove(int i) {
            byCell.remove(i);
            byLevel.remove(i);
            population[levelList(groups[i], level(i))]--;
        }

        /** Adds to a list, once each, other boxes that share a point with box i: at least its group's and the shared ones. */
        void findAround(int i, IntList found) {
            seen[i] = ++search;
            for (int level = lowest; level <= highest; level++) {
                searchLevel(SHARED, level, i, found);
                if (groups[i] != SHARED) {
                    searchLevel(groups[i], level, i, found);
                }
            }
        }

        private void searchLevel(int group, int level, int i, IntList found) {
            int list = levelList(group, level);
            if (population[list] == 0) {
                return;
            }
            double scale = cellsPerUnit(level);
            long firstColumn = cell(boxes.minX(i) * scale) - 1;
            long firstRow = cell(boxes.minY(i) * scale) - 1;
            long lastColumn = cell(boxes.maxX(i) * scale);
            long lastRow = cell(boxes.maxY(i) * scale);
            if ((lastColumn - firstColumn + 1.0) * (lastRow - firstRow + 1.0) > population[list]) {
                searchChain(byLevel, list, i, found);
                return;
            }
            for (long row = firstRow; row <= lastRow; row++) {
                for (long column = firstColumn; column <= lastColumn; column++) {
                    searchChain(byCell, bucket(list, column, row), i, found);
                }
            }
        }

        private void searchChain(BucketLists chains, int list, int i, IntList found) {
            int tests = 1;
            for (int j = chains.first(list); j != BucketLists.END; j = chains.next(j)) {
                tests++;
                if (boxes.overlap(i, boxes, j) && seen[j] != search) {
                    seen[j] = search;
                    found.add(j);
                }
            }
            budget.spend(tests);
        }

        private static int levelList(int group, int level) {
            return group * LEVELS + level;
        }

        private int level(int i) {
            double side = Math.max(boxes.maxX(i) - boxes.minX(i), boxes.maxY(i) - boxes.minY(i));
            return Math.max(0, Math.min(LEVELS - 1, (Math.getExponent(side) + 2 + LEVELS) >> 1));
        }

        private static double cellsPerUnit(int level) {
            return Double.longBitsToDouble((long) (Double.MAX_EXPONENT + LEVELS - 2 * level) << 52);
        }

        /** Clamped, so that differences of cells cannot overflow. */
        private static long cell(double scaled) {
            return Math.max(-1L << 61, Math.min(1L << 61, (long) Math.floor(scaled)));
        }

        /** Neighbours in a row get neighbouring buckets, which keeps a search in few cache lines. */
        private int bucket(int list, long column, long row) {
            long scrambled = (row * population.length + list) * 0x9E3779B97F4A7C15L;
            return (int) ((scrambled >>> 32) + column) & (buckets - 1);
        }
    }

    /** Intrusive doubly linked lists of indices, each index in at most one, with constant-time insertion and removal. */
    private static final class BucketLists {
        static final int END = -1;

        /** The indices' successors, and after those each list's first index. */
        private final int[] next;

        private final int[] previous;

        BucketLists(int indices, int lists) {
            next = new int[indices + lists];
            previous = new int[indices];
        }

        /** Must be called before the first use. */
        void clear() {
            Arrays.fill(next, previous.length, next.length, END);
        }

        int first(int list) {
            return next[previous.length + list];
        }

        int next(int index) {
            return next[index];
        }

        void add(int list, int index) {
            link(index, first(list));
            link(previous.length + list, index);
        }

        void remove(int index) {
            link(previous[index], next[index]);
        }

        private void link(int before, int after) {
            next[before] = after;
            if (after != END) {
                previous[after] = before;
            }
        }
    }
}
