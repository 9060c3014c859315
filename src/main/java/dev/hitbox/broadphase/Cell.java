package dev.hitbox.broadphase;

import java.util.Arrays;

/**
 * The {@link Entry entries} of one cell: an ascending range of a shared array. Each entry before {@code firstsEnd}
 * is paired with each later one from {@code secondsStart} on. With two lists both mark where the second list begins;
 * with one they span the range.
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a shared array, never compared.
record Cell(int[] entries, int from, int to, int firstsEnd, int secondsStart) {
    static Cell of(Search search, int[] entries, int from, int to) {
        if (!search.hasTwoLists()) {
            return new Cell(entries, from, to, to, from);
        }
        int found = Arrays.binarySearch(entries, from, to, Entry.of(search.secondList()));
        int boundary = found < 0 ? ~found : found;
        return new Cell(entries, from, to, boundary, boundary);
    }

    static Cell ofAll(Search search) {
        int[] entries = new int[search.size()];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = Entry.of(i);
        }
        return of(search, entries, 0, entries.length);
    }

    int size() {
        return to - from;
    }

    /** The entry that is {@code i} from the start. */
    int entry(int i) {
        return entries[from + i];
    }

    Cell firsts(Search search) {
        return of(search, entries, from, firstsEnd);
    }

    Cell seconds(Search search) {
        return of(search, entries, secondsStart, to);
    }

    /** The position of the first entry to be paired with the one at {@code position}. */
    int firstPartner(int position) {
        return Math.max(position + 1, secondsStart);
    }

    /** The number of pairs that brute force would test. */
    long pairs() {
        return firstsEnd > secondsStart
                ? (long) size() * (size() - 1) / 2
                : (long) (firstsEnd - from) * (to - secondsStart);
    }

    boolean exceedsTestsPerBox(int tests) {
        return pairs() > (long) tests * size();
    }

    /**
     * A reference to a box from a cell, packed in an int: its index, and two flags that say whether the box starts in
     * an earlier column or row.
     *
     * <p>The flags remove duplicates by the reference-point method. Two boxes may share many cells, but the pair's
     * owner is the cell that holds the min corner of their intersection, and only there do they have no flag in common.
     */
    static final class Entry {
        static final int LATER_COLUMN = 1;
        static final int LATER_ROW = 2;

        private Entry() {}

        static int of(int box) {
            return box << 2;
        }

        /** The flags of a copy that is this many cells past its box's first column and row. */
        static int flags(int columns, int rows) {
            return (Integer.signum(columns) * LATER_COLUMN) | (Integer.signum(rows) * LATER_ROW);
        }

        static int box(int entry) {
            return entry >>> 2;
        }

        static boolean isOwnerCell(int a, int b) {
            return (a & b & (LATER_COLUMN | LATER_ROW)) == 0;
        }
    }
}
