package dev.hitbox.io.csv;

import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.text.StrictReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Cuts a text into blocks of whole records, which can be parsed on their own. A line end in quotes ends no record. */
final class BlockCutter {
    /** Short enough that a few thousand rows make work for several cores, and that a parsed block fits the cache. */
    static final int BLOCK_LENGTH = 1 << 14;
    /** How much of a text may be looked at to tell its layout and its columns. */
    static final int START_LENGTH = 1 << 16;

    /** Room for the WKT of a shape with as many vertices as are allowed. */
    private static final int MAX_ROW_LENGTH = 1 << 24;

    static final String TOO_LONG = "The row is longer than " + MAX_ROW_LENGTH + " characters or " + CsvBlock.MAX_CELLS
            + " cells. Is a line end or a closing quote missing?";

    private static final String NOT_UTF_8 = StrictReader.notValid(StandardCharsets.UTF_8);

    /** A long row is held several times over: here, by the parser, and as cells. */
    private static final int BYTES_PER_CHARACTER = 8;

    private static final int END = -1;

    /**
     * @param padded whether blanks may stand around its quotes, which only FastCSV's slower parser allows
     * @param fault what is wrong with its last cell, if anything is
     */
    record Block(
            String text,
            char separator,
            boolean padded,
            @Nullable String fault) {
        /** An upper estimate of the heap that its characters take, as text and as cells. */
        long bytes() {
            return 4L * text.length();
        }
    }

    private final Reader source;
    private final Reservation held;
    private final char[] buffer = new char[1 << 12];

    /** What has been read and not yet cut off. */
    private final StringBuilder text = new StringBuilder();

    private char separator;
    private @Nullable TsvQuotes tsv;
    private boolean padded;
    private @Nullable String fault;

    BlockCutter(Reader source, Reservation held) {
        this.source = source;
        this.held = held;
    }

    /** The first characters, which stay unread. */
    String start() {
        charAt(START_LENGTH);
        String start = text.substring(0, Math.min(text.length(), START_LENGTH));
        int invalid = start.indexOf(StrictReader.INVALID);
        if (invalid >= 0) {
            int line = (int) start.substring(0, invalid + 1).lines().count();
            throw new InvalidInputException(Violation.at(line, 0, NOT_UTF_8));
        }
        return start;
    }

    /** Skips so many characters of the {@link #start}, and takes what follows as records in this dialect. */
    BlockCutter from(int offset, char separator, @Nullable TsvQuotes tsv) {
        text.delete(0, offset);
        this.separator = separator;
        this.tsv = tsv;
        return this;
    }

    /** The records that begin within the next {@code length} characters; null after the last, and after a fault. */
    @Nullable
    Block next(int length) {
        if (fault != null || charAt(0) == END) {
            return null;
        }
        charAt(length);
        padded = false;
        String start = text.substring(0, Math.min(text.length(), length));
        int quote = start.indexOf('"');
        int end = start.lastIndexOf('\n', quote < 0 ? length : quote) + 1;
        while (end < length && charAt(end) != END) {
            end = recordEnd(end);
        }
        String block = text.substring(0, end);
        text.delete(0, end);
        int invalid = block.indexOf(StrictReader.INVALID);
        if (invalid >= 0) {
            block = block.substring(0, invalid + 1);
            fault = NOT_UTF_8;
        }
        return new Block(block, separator, padded && block.indexOf('"') >= 0, fault);
    }

    /** A quote opens only at a cell's start. A doubled one is taken as closing the cell and opening it again. */
    private int recordEnd(int start) {
        if (tsv != null) {
            int end = lineEnd(start);
            text.replace(start, end, tsv.escaped(text.substring(start, end), () -> lineAfter(end)));
        }
        boolean mayOpen = true;
        int at = start;
        for (int c; (c = charAt(at)) != END && c != '\n' && c != '\r'; at++) {
            if (c == '"' && mayOpen) {
                at = closingQuote(at + 1);
            } else {
                boolean isPadding = mayOpen && c <= ' ' && c != separator && separator != ' ';
                padded |= isPadding;
                mayOpen = c == separator || isPadding;
            }
        }
        return Math.min(text.length(), at + (charAt(at) == '\r' && charAt(at + 1) == '\n' ? 2 : 1));
    }

    private int closingQuote(int from) {
        for (int at = from; charAt(at) != END; at = text.length()) {
            int quote = text.indexOf("\"", at);
            if (quote >= 0) {
                return quote;
            }
        }
        fault = fault != null ? fault : "A quote opens here and never closes. Close it, or remove it.";
        return text.length();
    }

    private int lineEnd(int from) {
        int at = from;
        while (charAt(at) != END && charAt(at) != '\n' && charAt(at) != '\r') {
            at++;
        }
        return at;
    }

    private String lineAfter(int end) {
        int start = end;
        while (charAt(start) == '\n' || charAt(start) == '\r') {
            start++;
        }
        return text.substring(start, lineEnd(start));
    }

    /** Reads as far as it must. */
    private int charAt(int index) {
        while (index >= text.length()) {
            if (!readMore()) {
                return END;
            }
        }
        return text.charAt(index);
    }

    private boolean readMore() {
        if (text.length() > MAX_ROW_LENGTH + 2 * START_LENGTH) {
            fault = TOO_LONG;
            return false;
        }
        try {
            int count = source.read(buffer);
            held.resize(Math.max(held.bytes(), (long) BYTES_PER_CHARACTER * (text.length() + count)));
            // A string is copied in bulk, and an array a character at a time.
            text.append(new String(buffer, 0, Math.max(count, 0)));
            return count >= 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
