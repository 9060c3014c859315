package dev.hitbox.io.text;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** Takes a text's encoding from its byte order mark, else its XML declaration, else the caller; else it is UTF-8. */
public final class Encodings {
    /** The remedy for a file of another format. */
    public static final String FORMATS =
            "Shapes are read from CSV, WKT, GeoJSON, COCO, YOLO, Arrow, Tiled and the API's own JSON.";

    /** The files that are not text and that people are likely to send, by their magic numbers in Latin-1. */
    private static final Map<List<String>, String> NOT_TEXT = Map.of(
            List.of("PK\3\4"), "This is a zip archive inside another, or in place of a request. Unpack it.",
            List.of("\u00D0\u00CF\u0011\u00E0"), "This is an Excel workbook (.xls). Save the sheet as CSV.",
            List.of("PAR1\u0015"), "This is a Parquet file. Send the table as Arrow (Feather), or as CSV.",
            List.of("\0\0'\n", "SQLite format 3\0", "fgb\3"),
                    "This is a Shapefile, a GeoPackage or FlatGeobuf. Convert it, as in: ogr2ogr out.geojson in.shp",
            List.of("BZh91AY", "\u00FD7zXZ", "7z\u00BC\u00AF", "(\u00B5/\u00FD"),
                    "This is packed with bzip2, xz, 7-Zip or zstd. Unpack it, or use gzip or zip.",
            List.of("\u0089PNG", "\u00FF\u00D8\u00FF"), "This is an image. Leave it out. " + FORMATS);

    private static final int ESCAPE = 0x1B;

    /** RFC 8142 puts it before each feature of a sequence. */
    public static final int RECORD_SEPARATOR = 0x1E;

    private Encodings() {}

    /** The text without its byte order mark. What claims to be UTF-8 is passed through, for its parser to check. */
    public static Lookahead toUtf8(Lookahead bytes, @Nullable String named) {
        NOT_TEXT.forEach((magics, refusal) -> {
            if (magics.stream().anyMatch(bytes::startsWith)) {
                throw InvalidInputException.of(refusal);
            }
        });
        try {
            String declared = bytes.startsWith("<?xml") ? xmlEncoding(bytes.head(), named) : named;
            BOMInputStream content = BOMInputStream.builder()
                    .setInputStream(bytes)
                    .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
                    .get();
            Charset charset = charset(content.hasBOM() ? content.getBOMCharsetName() : declared);
            var text = new Lookahead(
                    charset.equals(StandardCharsets.UTF_8)
                            ? content
                            : ReaderInputStream.builder()
                                    .setReader(new StrictReader(content, charset))
                                    .setCharset(StandardCharsets.UTF_8)
                                    .get());
            refuseControls(text);
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable String xmlEncoding(byte[] head, @Nullable String named) {
        try (XmlStreamReader xml = XmlStreamReader.builder()
                .setByteArray(head)
                .setCharset(charset(named))
                .get()) {
            // A declaration that reads as ASCII is not in UTF-16, and editors write UTF-8 there whatever they save.
            return xml.getEncoding().startsWith("UTF-") ? named : xml.getEncoding();
        } catch (IOException e) {
            throw InvalidInputException.of(
                    "The XML declaration is cut short, or names an unknown encoding. Save the file as UTF-8.");
        }
    }

    private static Charset charset(@Nullable String name) {
        try {
            return name == null || name.isBlank() ? StandardCharsets.UTF_8 : Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw InvalidInputException.of("Unknown encoding " + Quote.of(String.valueOf(name))
                    + ". Name one as in charset=windows-1252, or save the file as UTF-8.");
        }
    }

    /** A tenth of random bytes are control characters; a stray one in a cell does not make a file binary. */
    private static void refuseControls(Lookahead bytes) {
        int count = 0;
        for (int i = 0; i < bytes.size(); i++) {
            int b = bytes.peek(i);
            count += b < ' ' && (b < '\t' || b > '\r') && b != ESCAPE && b != RECORD_SEPARATOR ? 1 : 0;
        }
        if (count > 2 + bytes.size() / 64) {
            throw InvalidInputException.of(
                    "This is binary data, not text. Send JSON, CSV, GeoJSON, COCO, Arrow or a Tiled file,"
                            + " plain or compressed with gzip. If it is UTF-16 without a byte order mark, add charset=utf-16le.");
        }
    }
}
