package dev.hitbox.io.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a text's encoding: by its byte order mark, else by its zero bytes, else by what is declared. */
public final class Encodings {
    private static final Charset UTF_32LE = Charset.forName("UTF-32LE");
    private static final Charset UTF_32BE = Charset.forName("UTF-32BE");

    /** The byte order mark of UTF-32LE begins with that of UTF-16LE, so it comes first. */
    private static final List<Charset> UNICODE = List.of(UTF_8, UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE);

    private static final Map<Charset, byte[]> BYTE_ORDER_MARKS =
            UNICODE.stream().collect(Collectors.toMap(charset -> charset, "\uFEFF"::getBytes));

    /** Clients and editors declare these by default, whatever the text is in. */
    private static final Set<Charset> DEFAULTS = Set.of(US_ASCII, ISO_8859_1, Transcoder.WINDOWS_1252);

    private static final Pattern XML_DECLARATION =
            Pattern.compile("\\s*<\\?xml[^>]*\\sencoding\\s*=\\s*[\"']([^\"']+)[\"']");

    private Encodings() {}

    public static Lookahead toUtf8(Lookahead bytes, @Nullable String declared) {
        Charset charset = charsetOf(bytes, declared);
        return new Lookahead(charset.equals(UTF_8) ? new AsciiFirst(bytes) : new Transcoder(bytes, charset));
    }

    private static Charset charsetOf(Lookahead bytes, @Nullable String declared) {
        for (Charset charset : UNICODE) {
            if (bytes.dropPrefix(Objects.requireNonNull(BYTE_ORDER_MARKS.get(charset)))) {
                return charset;
            }
        }
        BinaryFiles.refuseKnown(bytes);
        int controls = BinaryFiles.controlBytes(bytes);
        Charset wide = controls == 0 ? null : byZeros(bytes);
        if (wide != null) {
            return wide;
        }
        BinaryFiles.refuseIfMany(controls, bytes.size());
        Charset inFile = trusted(xmlEncoding(bytes));
        return inFile.equals(UTF_8) ? trusted(declared) : inFile;
    }

    /** Digits and separators are ASCII in every script, so wide encodings show zeros at fixed places. */
    private static @Nullable Charset byZeros(Lookahead bytes) {
        var zeros = new int[4];
        for (int i = 0; i < bytes.size(); i++) {
            zeros[i % 4] += bytes.peek(i) == 0 ? 1 : 0;
        }
        int units = bytes.size() / 4;
        if (units > 0 && zeros[3] == units && zeros[2] > units / 2 && zeros[0] <= units / 4) {
            return UTF_32LE;
        }
        if (units > 0 && zeros[0] == units && zeros[1] > units / 2 && zeros[3] <= units / 4) {
            return UTF_32BE;
        }
        int even = zeros[0] + zeros[2];
        int odd = zeros[1] + zeros[3];
        if (Math.max(even, odd) <= units / 2 + 4 * Math.min(even, odd)) {
            return null;
        }
        return odd > even ? UTF_16LE : UTF_16BE;
    }

    private static @Nullable String xmlEncoding(Lookahead bytes) {
        if (bytes.peek(bytes.skipBlanks(0)) != '<') {
            return null;
        }
        Matcher declaration = XML_DECLARATION.matcher(bytes.asLatin1());
        return declaration.lookingAt() ? declaration.group(1) : null;
    }

    /** The named charset, unless that is a mere default, or is UTF-16 or UTF-32, which the bytes have ruled out. */
    private static Charset trusted(@Nullable String name) {
        if (name == null || name.isBlank() || name.equalsIgnoreCase("utf-8") || name.equalsIgnoreCase("binary")) {
            return UTF_8;
        }
        try {
            Charset charset = Charset.forName(name.strip());
            return DEFAULTS.contains(charset) || charset.name().contains("UTF-") ? UTF_8 : charset;
        } catch (IllegalArgumentException e) {
            throw InvalidInputException.of("Unknown encoding " + Quote.of(name) + ". Save the file as UTF-8.");
        }
    }
}
