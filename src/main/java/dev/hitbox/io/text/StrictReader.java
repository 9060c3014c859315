package dev.hitbox.io.text;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** Decodes text, and refuses the first bytes that are not valid in its charset, by their line. */
public final class StrictReader extends Reader {
    /** A noncharacter, which the decoder puts for invalid bytes. If it threw instead, their place would be lost. */
    public static final char INVALID = '\uFFFE';

    private final Reader text;
    private final Charset charset;
    private int lineFeeds;
    private int carriageReturns;

    public StrictReader(InputStream bytes, Charset charset) {
        this.charset = charset;
        this.text = marking(bytes, charset);
    }

    /** Decodes without refusing, for a caller that counts lines anyway and looks for {@link #INVALID} itself. */
    public static Reader marking(InputStream bytes, Charset charset) {
        return new InputStreamReader(
                bytes,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(INVALID)));
    }

    /** The detail of a refusal. */
    public static String notValid(Charset charset) {
        return "The text is not valid " + charset.name() + ". Save it as UTF-8, or name its encoding, as in"
                + " charset=windows-1252 (in its content type or, for a file that declares none there, as an option).";
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        int count = text.read(into, offset, length);
        for (int i = offset; i < offset + count; i++) {
            if (into[i] > '\r' && into[i] < INVALID) {
                continue;
            }
            if (into[i] == '\n') {
                lineFeeds++;
            } else if (into[i] == '\r') {
                carriageReturns++;
            } else if (into[i] == INVALID) {
                int line = 1 + Math.max(lineFeeds, carriageReturns);
                throw new InvalidInputException(Violation.at(line, 0, notValid(charset)));
            }
        }
        return count;
    }

    @Override
    public void close() {}
}
