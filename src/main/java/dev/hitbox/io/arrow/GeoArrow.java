package dev.hitbox.io.arrow;

import java.util.HexFormat;
import java.util.List;

/**
 * Native GeoArrow geometries as hexadecimal WKB, whose nesting is the same.
 *
 * @param kind their WKB type
 */
record GeoArrow(int kind, Lists lists) implements Values {
    private static final HexFormat HEX = HexFormat.of();
    private static final int NO_HEADER = 0;

    /** The levels of lists above a coordinate, for each type from 1. */
    private static final List<Integer> DEPTHS = List.of(0, 1, 2, 1, 2, 3);

    static GeoArrow of(int kind, Values values) {
        Values leaves = values;
        int depth = -1;
        for (; leaves instanceof Lists level; depth++) {
            leaves = level.items().values();
        }
        if (depth != DEPTHS.get(kind - 1) || !(leaves instanceof Numbers)) {
            throw IpcReader.damaged("a GeoArrow column is not nested as its type says");
        }
        return new GeoArrow(kind, (Lists) values);
    }

    @Override
    public boolean has(int row) {
        return lists.has(row) && (kind > 1 || lists.items().has(lists.start(row)));
    }

    @Override
    public String text(int row) {
        var wkb = new StringBuilder();
        append(kind, lists, row, wkb);
        return wkb.toString();
    }

    /** Only the parts of a multi-geometry have a byte order and a type of their own. */
    private static void append(int kind, Lists level, int row, StringBuilder wkb) {
        level.allocating().accept(wkb.length());
        wkb.append(kind == NO_HEADER ? "" : "00" + HEX.toHexDigits(kind));
        int from = level.start(row);
        int to = level.start(row + 1);
        if (level.items().values() instanceof Lists inner) {
            wkb.append(HEX.toHexDigits(to - from));
            for (int i = from; i < to; i++) {
                append(Math.max(kind - 3, NO_HEADER), inner, i, wkb);
            }
        } else {
            for (int i = from; i < from + 2; i++) {
                wkb.append(HEX.toHexDigits(
                        Double.doubleToLongBits(i < to ? level.items().number(i) : Double.NaN)));
            }
        }
    }
}
