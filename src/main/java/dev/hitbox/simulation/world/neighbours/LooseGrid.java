package dev.hitbox.simulation.world.neighbours;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import java.util.Arrays;

/**
 * A hierarchical hash grid of boxes that change one at a time. Each level's cells are four times as wide as the last's.
 * A box is stored in the cell of its least corner, on the first level whose cells are wider than it, so a search need
 * look only one cell back.
 *
 * <p>Each group of boxes has cells and levels of its own, so groups that lie on top of each other cost a search nothing.
 */
final class LooseGrid {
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
