package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import java.util.Arrays;
import java.util.Objects;

/** A growing list of {@link Pair pairs} whose memory is reserved in a budget. For one thread at a time. */
public final class PairList implements AutoCloseable {
    private static final long[] NONE = {};

    /** Up to this many pairs, a comparison sort is quicker. */
    private static final int RADIX_SORT_THRESHOLD = 64;

    /** Keeps the histogram and the write positions in the L1 and L2 caches. */
    private static final int MAX_DIGIT_BITS = 12;

    /** A shorter list grows in larger steps, since copying then costs more than the room that is left over. */
    private static final int SMALL = 2048;

    private final Budget budget;
    private final Reservation held;
    private long[] pairs = NONE;
    private int size;

    public PairList(Budget budget) {
        this.budget = budget;
        held = budget.hold(0);
    }

    public void add(long pair) {
        ensureCapacity(1);
        pairs[size++] = pair;
    }

    public void addAll(long[] more, int count) {
        ensureCapacity(count);
        System.arraycopy(more, 0, pairs, size, count);
        size += count;
    }

    public void addAll(PairList other) {
        addAll(other.pairs, other.size);
    }

    /** A test of the pair at a position. */
    @FunctionalInterface
    public interface PairTest {
        boolean test(int position, long pair);
    }

    /** Asks the test once of each pair, in order and with the position that the pair had at first. */
    public void removeIf(PairTest test) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (!test.test(i, pairs[i])) {
                pairs[kept++] = pairs[i];
            }
        }
        size = kept;
    }

    /** Empties the list, and keeps its memory. */
    public void clear() {
        size = 0;
    }

    public int size() {
        return size;
    }

    public long get(int i) {
        return pairs[Objects.checkIndex(i, size)];
    }

    /** Empties the list, and gives its memory back. */
    @Override
    public void close() {
        held.close();
        pairs = NONE;
        size = 0;
    }

    /** In a sorted list of distinct pairs, the position of the first that is not less than this one. */
    public int lowerBound(long pair) {
        int found = Arrays.binarySearch(pairs, 0, size, pair);
        return found < 0 ? ~found : found;
    }

    /** Orders the pairs by their first index, then by their second. */
    public void sort() {
        if (size <= RADIX_SORT_THRESHOLD) {
            Arrays.sort(pairs, 0, size);
        } else {
            try (var spare = budget.hold((long) Long.BYTES * size)) {
                radixSort(new long[size]);
            }
        }
    }

    private void ensureCapacity(int count) {
        if (count > pairs.length - size) {
            int capacity = Math.max(Math.addExact(size, count), 16 + (size < SMALL ? 4 * size : size + size / 2));
            held.add((long) Long.BYTES * capacity);
            pairs = Arrays.copyOf(pairs, capacity);
            held.resize((long) Long.BYTES * capacity);
        }
    }

    /**
     * An LSD radix sort: one stable counting sort per digit, the lowest first. Bits that no index uses are skipped, so
     * 100,000 boxes take three passes.
     */
    private void radixSort(long[] spare) {
        long used = 1;
        for (int i = 0; i < size; i++) {
            used |= pairs[i];
        }
        int secondBits = bits(Pair.second(used));
        int keyBits = bits(Pair.first(used)) + secondBits;
        int passes = 1 + (keyBits - 1) / Math.min(MAX_DIGIT_BITS, bits(size));
        int digitBits = 1 + (keyBits - 1) / passes;
        for (int pass = 0; pass < passes; pass++) {
            boolean back = pass % 2 == 1;
            sortBy(new Digit(secondBits, pass * digitBits, 1 << digitBits), back ? spare : pairs, back ? pairs : spare);
        }
        if (passes % 2 == 1) {
            System.arraycopy(spare, 0, pairs, 0, size);
        }
    }

    private void sortBy(Digit digit, long[] source, long[] target) {
        var ranges = new IndexRanges(size);
        int[][] counts = new int[ranges.count()][digit.radix];
        ranges.forEach(budget, (range, from, to) -> {
            int[] own = counts[range];
            for (int i = from; i < to; i++) {
                own[digit.of(source[i])]++;
            }
        });
        IndexRanges.prefixSums(counts, digit.radix);
        ranges.forEach(budget, (range, from, to) -> {
            int[] next = counts[range];
            for (int i = from; i < to; i++) {
                target[next[digit.of(source[i])]++] = source[i];
            }
        });
    }

    private static int bits(int value) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(value);
    }

    /** Some bits of a pair's key, which has the first index just above the {@code secondBits} of the second. */
    private record Digit(int secondBits, int shift, int radix) {
        int of(long pair) {
            long key = ((long) Pair.first(pair) << secondBits) | Pair.second(pair);
            return (int) (key >>> shift) & (radix - 1);
        }
    }
}
