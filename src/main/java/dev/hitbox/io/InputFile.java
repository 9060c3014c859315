package dev.hitbox.io;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.text.Encodings;
import dev.hitbox.io.text.Gzip;
import dev.hitbox.io.text.Lookahead;
import dev.hitbox.io.text.StrictReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A body or an uploaded file, with any gzip taken off. It can be read once: a binary format takes its {@link #bytes},
 * and a text format its {@link #reader} or {@link #utf8}, which are decoded only when they are asked for.
 *
 * <p>Opening and reading throw {@link InvalidInputException} for damaged bytes, {@link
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

    /** Finds the extension of a picture. */
    static final Pattern PICTURE = Pattern.compile("(?i)\\.(?:jpe?g|png|gif|bmp|webp|tiff?|heic|avif|svg)$");

    private final @Nullable String name;
    private final Lookahead bytes;
    private final @Nullable String declaredCharset;
    private @Nullable Lookahead text;
    private @Nullable Kind kind;
    private @Nullable JsonHead jsonHead;

    private InputFile(@Nullable String name, Supplier<Lookahead> bytes, @Nullable String declaredCharset) {
        this.name = name;
        this.declaredCharset = declaredCharset;
        try {
            this.bytes = bytes.get();
        } catch (InvalidInputException e) {
            throw withName(e);
        }
    }

    /**
     * Reads ahead only the first few hundred bytes. The caller closes {@code raw}.
     *
     * @param name the upload's file name, for messages
     * @param declaredCharset from the content type or the option; a byte order mark overrules it
     */
    public static InputFile open(
            @Nullable String name, InputStream raw, @Nullable String declaredCharset, Budget budget) {
        return new InputFile(name, () -> Gzip.unwrap(raw, budget), declaredCharset);
    }

    /** Text from within a body, whose bytes have been counted already. */
    public static InputFile ofCounted(byte[] utf8, Budget budget) {
        return new InputFile(null, () -> Gzip.unwrapUncounted(new ByteArrayInputStream(utf8), budget), "UTF-8");
    }

    public @Nullable String name() {
        return name;
    }

    /** Whether the bytes begin with this magic number, in Latin-1. Ask before anything treats the file as text. */
    public boolean startsWith(String magic) {
        return text == null && bytes.startsWith(magic);
    }

    /** Whether this is text sent as a JSON string. A table that begins with a quotation mark has a real line break. */
    public boolean isJsonString() {
        if (!startsWith("\"")) {
            return false;
        }
        String head = new String(bytes.head(), StandardCharsets.ISO_8859_1).strip();
        return head.contains("\\") && head.lines().count() == 1;
    }

    /** Whether it has no bytes at all. */
    public boolean isEmpty() {
        return bytes.peek(0) == Lookahead.END;
    }

    public InputStream bytes() {
        return bytes;
    }

    /** The name without folders or extension, which is the column {@link FileOptions#FILE_COLUMN}. Empty for a body. */
    public String stem() {
        return name == null ? "" : stemOf(name.replaceFirst("(?i)\\.gz$", ""));
    }

    static String stemOf(String path) {
        String last = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return last.lastIndexOf('.') > 0 ? last.substring(0, last.lastIndexOf('.')) : last;
    }

    /** All the {@link #bytes}, reserved, for a format that is read from its end. */
    public byte[] readAll(Budget budget) {
        var whole = new ByteArrayOutputStream();
        var block = new byte[1 << 16];
        try (var growing = budget.hold(0)) {
            for (int count; (count = bytes.read(block, 0, block.length)) >= 0; ) {
                growing.add(2L * count);
                budget.reserve(count);
                whole.write(block, 0, count);
            }
            return whole.toByteArray();
        }
    }

    /** Refuses a file that is not text. */
    public Kind kind() {
        if (kind == null) {
            kind = kindOf(text());
        }
        return kind;
    }

    /** The first keys of a JSON file; none for a file of another kind. */
    public JsonHead jsonHead() {
        if (jsonHead == null) {
            jsonHead = JsonHead.of(kind() == Kind.JSON ? text().head() : new byte[0]);
        }
        return jsonHead;
    }

    public Reader reader() {
        return new StrictReader(text(), StandardCharsets.UTF_8);
    }

    /** The text without a byte order mark, for a parser that itself refuses what is not UTF-8. */
    public InputStream utf8() {
        return text();
    }

    /** Whether a parser has asked for more than the {@link #utf8} holds. One that fails then has found it cut short. */
    public boolean isTextExhausted() {
        return text().isExhausted();
    }

    /** The same faults, naming this file if it has a name. */
    public InvalidInputException withName(InvalidInputException faults) {
        return faults.placed(fault -> fault.inFile(name));
    }

    /** The refusal of a file of the kind {@link Kind#EMPTY}. */
    public InvalidInputException emptyFault() {
        return InvalidInputException.of(
                name == null
                        ? "The body is empty. Send a request or a file, as in: curl --data-binary @request.json"
                        : "The file is empty. Check that it was saved. For no shapes, send [] or a table's header.");
    }

    private Lookahead text() {
        if (text == null) {
            try {
                text = Encodings.toUtf8(bytes, declaredCharset);
                refuseCodeFence(text);
            } catch (InvalidInputException e) {
                throw withName(e);
            }
        }
        return text;
    }

    /** The second character tells a list, a comment or a tag from a table's title such as "[Draft]" or "<3". */
    private static Kind kindOf(Lookahead text) {
        int start = text.skipBlanks(0);
        int first = text.peek(start);
        int second = text.peek(text.skipBlanks(start + 1));
        return switch (first) {
            case Lookahead.END -> Kind.EMPTY;
            case '{', Encodings.RECORD_SEPARATOR, Lookahead.TOO_FAR -> Kind.JSON;
            case '[' -> Character.isLetter(second) ? Kind.TEXT : Kind.JSON;
            case '/' -> second == '/' || second == '*' ? Kind.JSON : Kind.TEXT;
            case '<' -> second == '?' || second == '!' || Character.isLetter(second) ? Kind.XML : Kind.TEXT;
            default -> Kind.TEXT;
        };
    }

    private static void refuseCodeFence(Lookahead text) {
        if (text.startsWith("```")) {
            throw InvalidInputException.of("The text starts with a Markdown code fence. Remove the lines with ```.");
        }
    }
}
