package dev.hitbox.broadphase.search;

import java.util.Arrays;

/**
 * The {@link CellEntry entries} of one cell: an ascending range of a shared array. Each entry before {@code firstsEnd}
 * is paired with each later one from {@code secondsStart} on. With two lists both mark where the second list begins;
 * with one they span the range.
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a shared array, never compared.
public record Cell(int[] entries, int from, int to, int firstsEnd, int secondsStart) {
    public static Cell of(SearchContext search, int[] entries, int from, int to) {
        if (!search.hasTwoLists()) {
            return new Cell(entries, from, to, to, from);
        }
        int found = Arrays.binarySearch(entries, from, to, CellEntry.of(search.secondList()));
        int boundary = found < 0 ? ~found : found;
        return new Cell(entries, from, to, boundary, boundary);
    }

    public static Cell ofAll(SearchContext search) {
        int[] entries = new int[search.size()];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = CellEntry.of(i);
        }
        return of(search, entries, 0, entries.length);
    }

    public int size() {
        return to - from;
    }

    /** The entry that is {@code i} from the start. */
    public int entry(int i) {
        return entries[from + i];
    }

    public Cell firsts(SearchContext search) {
        return of(search, entries, from, firstsEnd);
    }

    public Cell seconds(SearchContext search) {
        return of(search, entries, secondsStart, to);
    }

    /** The position of the first entry to be paired with the one at {@code position}. */
    int firstPartner(int position) {
        return Math.max(position + 1, secondsStart);
    }

    /** The number of pairs that brute force would test. */
    public long pairs() {
        return firstsEnd > secondsStart
                ? (long) size() * (size() - 1) / 2
                : (long) (firstsEnd - from) * (to - secondsStart);
    }

    public boolean exceedsTestsPerBox(int tests) {
        return pairs() > (long) tests * size();
    }
}
