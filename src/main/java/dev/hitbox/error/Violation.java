package dev.hitbox.error;

import org.jspecify.annotations.Nullable;

/**
 * One thing wrong with the input: where it is, and what to change.
 *
 * @param pointer a JSON Pointer into the request
 * @param file the name of the upload, where there may be several
 * @param line counted from 1; 0 if the violation has none
 * @param column counted from 1, in cells for CSV and characters otherwise; 0 if the violation has none
 */
public record Violation(@Nullable String pointer, @Nullable String file, int line, int column, String detail) {
    public static Violation at(String pointer, String detail) {
        return new Violation(pointer, null, 0, 0, detail);
    }

    public static Violation at(int line, int column, String detail) {
        return new Violation(null, null, line, column, detail);
    }

    /** A violation of the request as a whole. */
    public static Violation of(String detail) {
        return at("", detail);
    }

    /** This violation with its pointer taken as relative to {@code parent}. */
    Violation under(String parent) {
        return pointer == null ? this : new Violation(parent + pointer, file, line, column, detail);
    }

    public Violation inFile(@Nullable String name) {
        return file != null ? this : new Violation(pointer, name, line, column, detail);
    }

    /** Another detail, in the same place. */
    public Violation saying(String other) {
        return new Violation(pointer, file, line, column, other);
    }

    /** The place and the detail as one sentence. */
    public String describe() {
        var place = new StringBuilder(file == null ? "" : file);
        if (pointer != null && !pointer.isEmpty()) {
            place.append(' ').append(pointer);
        } else if (line > 0) {
            place.append(" line ").append(line).append(column > 0 ? ", column " + column : "");
        }
        return place.isEmpty() ? detail : place.toString().strip() + ": " + detail;
    }
}
