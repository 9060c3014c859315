package dev.hitbox.io.wkt;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decodes hexadecimal WKB, and checks that its counts add up to its length, which also tells it from a hash or an id. */
final class HexWkb {
    /** PostgreSQL's or SQL Server's prefix, and then a byte order and the length of the shortest geometry. */
    private static final Pattern HEX = Pattern.compile("(?:\\\\x|0x)?(?=0[01]\\p{XDigit}{16})");

    private HexWkb() {}

    static boolean begins(String cell) {
        return HEX.matcher(cell).lookingAt();
    }

    /** None unless the cell is exactly one geometry in hexadecimal. */
    static byte[] bytesIn(String cell) {
        Matcher hex = HEX.matcher(cell);
        if (!hex.lookingAt()) {
            return new byte[0];
        }
        try {
            ByteBuffer wkb = ByteBuffer.wrap(HexFormat.of().parseHex(cell.substring(hex.end())));
            return skipGeometry(wkb, 0) && !wkb.hasRemaining() ? wkb.array() : new byte[0];
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            return new byte[0];
        }
    }

    /** The type has PostGIS's flags for Z, M and an SRID in its top bits, or ISO's for Z and M in its thousands. */
    private static boolean skipGeometry(ByteBuffer wkb, int depth) {
        byte order = wkb.get();
        int type = wkb.order(order == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .getInt();
        int kind = (type & 0xFFFF) % 1000;
        int iso = (type & 0xFFFF) / 1000;
        int vertexBytes = Double.BYTES * (2 + Integer.bitCount((type >>> 31) | (type >>> 29 & 2) | iso));
        boolean sound = (order & ~1) == 0
                && iso <= 3
                && kind >= 1
                && kind <= 7
                && depth <= WellKnownGeometry.MAX_DEPTH
                && skip(wkb, (type >>> 29 & 1L) * Integer.BYTES);
        if (kind <= 2) {
            return sound && skip(wkb, (kind == 1 ? 1L : wkb.getInt()) * vertexBytes);
        }
        int count = wkb.getInt();
        for (int i = 0; sound && i < count; i++) {
            sound = kind == 3 ? skip(wkb, (long) wkb.getInt() * vertexBytes) : skipGeometry(wkb, depth + 1);
        }
        return sound && count >= 0;
    }

    private static boolean skip(ByteBuffer wkb, long bytes) {
        boolean fits = bytes >= 0 && bytes <= wkb.remaining();
        wkb.position(wkb.position() + (fits ? (int) bytes : 0));
        return fits;
    }
}
