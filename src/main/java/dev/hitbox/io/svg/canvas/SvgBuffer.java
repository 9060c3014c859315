package dev.hitbox.io.svg.canvas;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Vec;

/** A size-limited buffer of SVG text, so that a picture that turns out too large is refused before any of it is sent. */
public final class SvgBuffer {
    /** Browsers take seconds over more, and the result is a solid blot. */
    public static final int MAX_CHARACTERS = 8_000_000;

    /** Two for a character, in a buffer that doubles, and once more as it is written out. */
    private static final int BYTES_PER_CHARACTER = 8;

    private static final int REPLACEMENT = 0xFFFD;

    private final StringBuilder out = new StringBuilder();
    private final Budget budget;

    public SvgBuffer(Budget budget) {
        this.budget = budget;
    }

    Budget budget() {
        return budget;
    }

    public static LimitException tooLarge() {
        return LimitException.work(
                "The scene is too large to draw: its picture would be past the limit of %s characters."
                        + " Send a part of the scene, or ask for JSON.",
                MAX_CHARACTERS);
    }

    /** Appends the parts in turn: a Double in pixels, a Vec as two such, and anything else as trusted markup. */
    public SvgBuffer add(Object... parts) {
        int before = out.length();
        for (Object part : parts) {
            if (part instanceof Double pixels) {
                pixels(pixels);
            } else if (part instanceof Vec at) {
                pixels(at.x()).append(' ');
                pixels(at.y());
            } else {
                out.append(part);
            }
        }
        charge(out.length() - before);
        return this;
    }

    /** Appends an element's content. What XML cannot hold even escaped, or a reader cannot see, is replaced. */
    public SvgBuffer text(String text) {
        text.codePoints()
                .forEach(c -> add(
                        switch (c) {
                            case '&' -> "&amp;";
                            case '<' -> "&lt;";
                            case '>' -> "&gt;";
                            default -> Character.toString(isPrintable(c) ? c : REPLACEMENT);
                        }));
        return this;
    }

    private static boolean isPrintable(int c) {
        return !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE && c != 0xFFFE && c != 0xFFFF;
    }

    private StringBuilder pixels(double value) {
        long tenths = Math.round(10 * value);
        long size = Math.abs(tenths);
        out.append(tenths < 0 ? "-" : "").append(size / 10);
        return size % 10 == 0 ? out : out.append('.').append(size % 10);
    }

    private void charge(int characters) {
        if (out.length() > MAX_CHARACTERS) {
            throw tooLarge();
        }
        budget.spend(characters);
        budget.reserve((long) BYTES_PER_CHARACTER * characters);
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
