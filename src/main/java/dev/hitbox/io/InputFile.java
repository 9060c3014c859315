package dev.hitbox.io;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.text.Encodings;
import dev.hitbox.io.text.Gzip;
import dev.hitbox.io.text.Lookahead;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A body or an uploaded file as UTF-8 text, however it was compressed and encoded. Nothing is read ahead but the first
 * few hundred bytes.
 *
 * <p>Opening and reading throw {@link InvalidInputException} for bytes that are not text, {@link
 * dev.hitbox.error.LimitException} for too many, and {@link java.io.UncheckedIOException} if the source fails.
 */
public final class InputFile {
    /** What the text looks like from its start. */
    public enum Kind {
        /** Nothing but white space. */
        EMPTY,
        JSON,
        XML,
        TEXT
    }

    private final @Nullable String name;
    private final Lookahead utf8;
    private final Kind kind;

    private InputFile(@Nullable String name, Lookahead utf8) {
        this.name = name;
        this.utf8 = utf8;
        this.kind = kindOf(utf8);
        refuseCodeFence(utf8);
    }

    /**
     * Recognises the content from its first bytes. The caller closes {@code raw}.
     *
     * @param name the upload's file name, for messages
     * @param declaredCharset from the content type; the bytes overrule it where they can
     */
    public static InputFile open(
            @Nullable String name, InputStream raw, @Nullable String declaredCharset, Budget budget) {
        try {
            return new InputFile(name, new Lookahead(Encodings.toUtf8(Gzip.unwrap(raw, budget), declaredCharset)));
        } catch (InvalidInputException e) {
            throw name == null ? e : e.placed(fault -> fault.inFile(name));
        }
    }

    public @Nullable String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    /** The text as valid UTF-8 without a byte order mark. It can be read once. */
    public InputStream utf8() {
        return utf8;
    }

    /** The same faults, naming this file if it has a name. */
    public InvalidInputException blame(InvalidInputException faults) {
        return name == null ? faults : faults.placed(fault -> fault.inFile(name));
    }

    /** The second character tells a list, a comment or a tag from a table's title such as "[Draft]" or "<3". */
    private static Kind kindOf(Lookahead text) {
        int start = text.skipBlanks(0);
        int first = text.peek(start);
        int second = text.peek(text.skipBlanks(start + 1));
        return switch (first) {
            case Lookahead.END -> Kind.EMPTY;
            case '{', Lookahead.TOO_FAR -> Kind.JSON;
            case '[' -> Character.isLetter(second) ? Kind.TEXT : Kind.JSON;
            case '/' -> second == '/' || second == '*' ? Kind.JSON : Kind.TEXT;
            case '<' -> second == '?' || second == '!' || Character.isLetter(second) ? Kind.XML : Kind.TEXT;
            default -> Kind.TEXT;
        };
    }

    private static void refuseCodeFence(Lookahead text) {
        if (text.startsWith('`', '`', '`')) {
            throw InvalidInputException.of("The text starts with a Markdown code fence. Remove the lines with ```.");
        }
    }
}
