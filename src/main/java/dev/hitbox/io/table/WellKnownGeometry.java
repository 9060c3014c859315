package dev.hitbox.io.table;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.shape.Shape;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.CharSequenceReader;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKTReader;

/**
 * Cells of WKT, EWKT or hexadecimal WKB. JTS reads them, once their structure has been checked: it recurses without a
 * limit, allocates by the counts that it is told, and ignores what follows a geometry.
 */
public final class WellKnownGeometry {
    private static final String SRID = "SRID=[0-9]++;\\s*+";
    private static final String KEYWORD =
            "(?:(?:MULTI)?(?:POINT|LINESTRING|POLYGON|CURVE|SURFACE)|LINEARRING|GEOMETRYCOLLECTION|CIRCULARSTRING"
                    + "|COMPOUNDCURVE|CURVEPOLYGON|TRIANGLE|TIN|POLYHEDRALSURFACE)\\s*+(?:ZM|Z|M)?\\s*+";

    /** Up to the first vertex, so that a label such as "Point (1)" does not match. */
    private static final Pattern WKT = Pattern.compile("(?i)(?:" + SRID + ")?\\b(?:" + KEYWORD + "[(\\s]*+){0,8}"
            + KEYWORD + "(?:[(\\s]*+EMPTY\\b|\\([(\\s]*+[-+.0-9e]++\\s++[-+.0-9])");

    private static final Pattern SRID_PREFIX = Pattern.compile("(?i)" + SRID);

    /** In WKB it follows a type whose bit 29 is set. */
    private static final Pattern DECLARED_SRID = Pattern.compile(
            "(?i)SRID=(?<text>[0-9]{1,9});|(?:\\\\x|0x)?(?:01.{6}[26AE]0(?<little>\\p{XDigit}{8})|00[26AE]0.{6}(?<big>\\p{XDigit}{8}))");

    /** A first vertex of four numbers with no ZM to announce them, as EWKT has it. */
    private static final Pattern FOUR_ORDINATES =
            Pattern.compile("(?i)[^(]*[^M\\s(]\\s*+(?:\\([a-z\\s]*+)++(?:[-+.0-9e]++\\s++){3}[-+.0-9]");

    private static final Pattern UNTAGGED = Pattern.compile("(?i)(POINT|STRING|POLYGON)(?=\\s*+\\()");

    /** Levels of brackets, or of collections in WKB. */
    private static final int MAX_DEPTH = 16;

    /** PostgreSQL's or SQL Server's prefix, and then a byte order and the length of the shortest geometry. */
    private static final Pattern HEX = Pattern.compile("(?:\\\\x|0x)?(?=0[01]\\p{XDigit}{16})");

    private WellKnownGeometry() {}

    /** Whether a cell begins as WKT, or is WKB. */
    public static boolean isIn(String cell) {
        // Most cells are numbers, which need no pattern.
        return !cell.isEmpty()
                && "-123456789".indexOf(cell.charAt(0)) < 0
                && (WKT.matcher(cell.strip()).lookingAt() || wkbIn(cell).length > 0);
    }

    /** Whether a cell is one geometry and nothing else. */
    public static boolean isWhole(String cell) {
        return (WKT.matcher(cell).lookingAt() && endsWithGeometry(cell)) || wkbIn(cell).length > 0;
    }

    /** Whether a text begins with WKT that has its lines to itself. The text may be cut short. */
    public static boolean beginsList(String start) {
        String text = start.replace('\r', '\n');
        if (!WKT.matcher(text).lookingAt()) {
            return false;
        }
        int depth = 0;
        for (int from = 0, to; from < text.length(); from = to + 1) {
            to = text.indexOf('\n', from) < 0 ? text.length() : text.indexOf('\n', from);
            depth += openBrackets(text.substring(from, to));
            if (depth <= 0 && text.lastIndexOf('(', to) >= 0) {
                return isWhole(text.substring(0, to).strip());
            }
        }
        // Only wrapping puts line ends in a geometry that goes on past the end.
        return text.strip().contains("\n");
    }

    /** How many more brackets a line opens than it closes. */
    public static int openBrackets(String line) {
        int depth = 0;
        for (int i = 0; i < line.length(); i++) {
            depth += line.charAt(i) == '(' ? 1 : line.charAt(i) == ')' ? -1 : 0;
        }
        return depth;
    }

    /** Whether there is one anywhere in a line, by its first few hundred characters if it is long. */
    public static boolean occursIn(String line) {
        return WKT.matcher(line).region(0, Math.min(line.length(), 1000)).find() || wkbIn(line).length > 0;
    }

    /** The SRID that a cell of EWKT or EWKB begins with; 0 if it has none. */
    static int srid(String cell) {
        Matcher srid = DECLARED_SRID.matcher(cell);
        if (!srid.lookingAt()) {
            return 0;
        }
        if (srid.group("text") != null) {
            return Integer.parseInt(srid.group("text"));
        }
        return srid.group("big") != null
                ? HexFormat.fromHexDigits(srid.group("big"))
                : Integer.reverseBytes(HexFormat.fromHexDigits(srid.group("little")));
    }

    /** Rings are closed, and further ordinates dropped. */
    public static Shape read(String cell, Budget budget) {
        Geometry geometry = parse(cell, budget);
        geometry.apply((CoordinateFilter) vertex -> {
            if (!Coordinates.inRange(vertex.x) || !Coordinates.inRange(vertex.y)) {
                throw unreadable(cell, "a coordinate is not a number of at most 1e15 in size");
            }
        });
        Shape shape = JtsShapes.toShape(geometry);
        budget.requireVerticesFit(shape.vertexCount());
        return shape;
    }

    private static Geometry parse(String cell, Budget budget) {
        budget.spend(16L * cell.length());
        byte[] wkb = wkbIn(cell);
        try {
            return wkb.length > 0 ? new WKBReader(JtsShapes.FACTORY).read(wkb) : readText(cell.strip(), budget);
        } catch (ParseException | IllegalArgumentException | ClassCastException e) {
            // JTS counts the cell's own lines, and has its reason in no other form.
            throw unreadable(cell, String.valueOf(e.getMessage()).replace(" (line 1)", ""));
        }
    }

    private static Geometry readText(String cell, Budget budget) throws ParseException {
        Matcher srid = SRID_PREFIX.matcher(cell);
        String text = srid.lookingAt() ? cell.substring(srid.end()) : cell;
        if (!endsWithGeometry(text)) {
            throw unreadable(
                    cell,
                    beginsAsHex(cell)
                            ? "its bytes are not points, lines or polygons of the stated sizes"
                            : "it does not end with the bracket that closes it, or has over " + MAX_DEPTH + " levels");
        }
        if (text.length() > budget.limits().vertices()) {
            // Each vertex but a ring's first follows a comma, and a ring's last repeats that one.
            budget.requireVerticesFit((int) text.chars().filter(c -> c == ',').count());
        }
        // A line of one such vertex has more likely lost its comma.
        if (FOUR_ORDINATES.matcher(text).region(0, Math.min(text.length(), 400)).lookingAt()
                && (text.contains(",") || text.toUpperCase(Locale.ROOT).contains("POINT"))) {
            text = UNTAGGED.matcher(text).replaceAll("$1 ZM");
        }
        var reader = new WKTReader(JtsShapes.FACTORY);
        reader.setFixStructure(true);
        // JTS reads a character at a time, for each of which a StringReader would take a lock.
        return reader.read(new CharSequenceReader(text));
    }

    private static boolean endsWithGeometry(String text) {
        int open = text.indexOf('(');
        if (open < 0 || text.indexOf('#') >= 0) {
            // JTS takes # for a comment, whose brackets would not count.
            return open < 0 && text.regionMatches(true, text.length() - 5, "EMPTY", 0, 5);
        }
        int depth = 0;
        for (int close = text.indexOf(')'); close >= 0; close = text.indexOf(')', close + 1)) {
            for (; open >= 0 && open < close; open = text.indexOf('(', open + 1)) {
                depth++;
            }
            if (depth > MAX_DEPTH || --depth <= 0) {
                return depth == 0 && close == text.length() - 1;
            }
        }
        return false;
    }

    private static InvalidInputException unreadable(String cell, String reason) {
        return InvalidInputException.of(Quote.of(cell) + " cannot be read as WKT or WKB: "
                + reason.substring(0, Math.min(reason.length(), 120))
                + ". Write points, lines or polygons, such as POLYGON ((0 0, 4.5 0, 0 3, 0 0)), with any curves"
                + " made into lines. In a CSV, put the cell in quotes.");
    }

    private static boolean beginsAsHex(String cell) {
        return HEX.matcher(cell).lookingAt();
    }

    /** None unless the cell is one geometry in hexadecimal, whose counts add up to its length, unlike those of a hash or an id. */
    private static byte[] wkbIn(String cell) {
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
                && depth <= MAX_DEPTH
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
