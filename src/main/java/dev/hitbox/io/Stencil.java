package dev.hitbox.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.text.Padding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of one shape with its values cut out. A large scene is written by a program, one shape like the next, and
 * laying a stencil over each is several times quicker than parsing it.
 *
 * <p>Invariant: a stencil is cut from a shape that the format's parser has accepted, and fits only text for which that
 * parser would give the same shape. All else, and so every fault, is left to the parser.
 */
public final class Stencil {
    public static final int MISFIT = Decimal.NONE;

    /** What a hole lets through. */
    public enum Value {
        /** In JSON's grammar, and in the range of coordinates. */
        NUMBER,
        /** Without a fraction or an exponent, and taken as text. */
        INTEGER,
        /** Without quotes, controls or the stop sign, and without {@link Padding}. */
        TEXT
    }

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Hole(
            byte[] before, Value value, @Nullable ShapeField field) {}

    private final Hole[] holes;
    private final byte[] tail;
    private final ShapeSchema form;
    private final ShapeBuilder draft;
    private final Decimal decimal;
    private final char stop;
    private @Nullable String id;
    private @Nullable String layer;
    private @Nullable String group;

    private Stencil(Cutter cutter, ShapeSchema form, ShapeBuilder draft) {
        this.holes = cutter.holes.toArray(Hole[]::new);
        this.tail = cutter.takeLiteral();
        this.form = form;
        this.draft = draft;
        this.decimal = new Decimal(cutter.mark);
        this.stop = cutter.stop;
    }

    /** Fills the draft from the UTF-8 text at {@code from}, and returns where that shape ends, or {@link #MISFIT}. */
    public int fit(byte[] text, int from, int to) {
        draft.clear();
        int at = from;
        for (Hole hole : holes) {
            at = pass(hole.before, text, at, to);
            at = at == MISFIT ? MISFIT : fill(hole, text, at, to);
            if (at == MISFIT) {
                return MISFIT;
            }
        }
        return pass(tail, text, at, to);
    }

    /** The shape that last fitted, counted against the budget; or null if its values are at fault. */
    public @Nullable TaggedShape build() {
        try {
            return new TaggedShape(draft.build(form), new Tags(id, layer, group, null));
        } catch (InvalidInputException e) {
            return null;
        }
    }

    private static int pass(byte[] literal, byte[] text, int from, int to) {
        if (literal.length > to - from) {
            return MISFIT;
        }
        for (int i = 0; i < literal.length; i++) {
            if (text[from + i] != literal[i]) {
                return MISFIT;
            }
        }
        return from + literal.length;
    }

    private int fill(Hole hole, byte[] text, int from, int to) {
        int end = switch (hole.value) {
            case NUMBER -> decimal.read(text, from, to);
            case INTEGER -> integerEnd(text, from, to);
            case TEXT -> textEnd(text, from, to);
        };
        if (end == MISFIT || hole.field == null) {
            return end;
        }
        switch (hole.field) {
            case ID -> id = new String(text, from, end - from, UTF_8);
            case LAYER -> layer = new String(text, from, end - from, UTF_8);
            case GROUP -> group = new String(text, from, end - from, UTF_8);
            default -> draft.set(hole.field, decimal.value());
        }
        return hole.value != Value.NUMBER || Coordinates.inRange(decimal.value()) ? end : MISFIT;
    }

    private int integerEnd(byte[] text, int from, int to) {
        int end = decimal.read(text, from, to);
        for (int at = from + 1; at < end; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return MISFIT;
            }
        }
        return end;
    }

    private int textEnd(byte[] text, int from, int to) {
        int at = from;
        while (at < to && (text[at] & 0xFF) >= ' ' && text[at] != '"' && text[at] != stop) {
            at++;
        }
        return at > from && !Padding.surrounds(text, from, at) ? at : MISFIT;
    }

    /** Takes a shape's text from left to right. It must end with a literal. */
    public static final class Cutter {
        private final char mark;
        private final char stop;
        private final List<Hole> holes = new ArrayList<>();
        private final StringBuilder literal = new StringBuilder();

        /**
         * Starts a stencil for one format's numbers and texts.
         *
         * @param mark the decimal mark, or 0 to allow none
         * @param stop the ASCII sign, beside a quote, that no text may hold
         */
        public Cutter(char mark, char stop) {
            this.mark = mark;
            this.stop = stop;
        }

        public void literal(String text) {
            literal.append(text);
        }

        /** The field is a number field for a number, a tag for anything else, or null to drop the value. */
        public void hole(Value value, @Nullable ShapeField field) {
            holes.add(new Hole(takeLiteral(), value, field));
        }

        /** The number holes must be the fields that the form requires. */
        public Stencil finish(ShapeSchema form, ShapeBuilder draft) {
            return new Stencil(this, form, draft);
        }

        private byte[] takeLiteral() {
            byte[] bytes = literal.toString().getBytes(UTF_8);
            literal.setLength(0);
            return bytes;
        }
    }
}
