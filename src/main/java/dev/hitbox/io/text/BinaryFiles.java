package dev.hitbox.io.text;

import dev.hitbox.error.InvalidInputException;

/** Refuses files that are not text, by name where people are likely to send them. */
final class BinaryFiles {
    private static final int ESCAPE = 0x1B;

    private BinaryFiles() {}

    static void refuseKnown(Lookahead bytes) {
        if (bytes.startsWith('P', 'K', 3, 4)) {
            throw InvalidInputException.of("This is a zip archive or a workbook (.xlsx, .ods). Save the sheet as CSV,"
                    + " or unpack the archive and send its files.");
        }
        if (bytes.startsWith(0xD0, 0xCF, 0x11, 0xE0)) {
            throw InvalidInputException.of("This is an Excel workbook (.xls). Save the sheet as CSV.");
        }
        if (bytes.startsWith('P', 'A', 'R', '1', 0x15)) {
            throw InvalidInputException.of("This is a Parquet file. Send the table as an Arrow IPC stream, or as CSV.");
        }
        if (bytes.startsWith(0x89, 'P', 'N', 'G') || bytes.startsWith(0xFF, 0xD8, 0xFF)) {
            throw InvalidInputException.of(
                    "This is an image. Leave it out: shapes come from JSON, CSV, GeoJSON, COCO, Arrow or Tiled files.");
        }
    }

    /** A tenth of random bytes are control characters; a stray one in a cell does not make a file binary. */
    static void refuseControls(Lookahead bytes) {
        int count = 0;
        for (int i = 0; i < bytes.size(); i++) {
            int b = bytes.peek(i);
            count += b < ' ' && (b < '\t' || b > '\r') && b != ESCAPE ? 1 : 0;
        }
        if (count > 2 + bytes.size() / 64) {
            throw InvalidInputException.of(
                    "This is binary data, not text. Send JSON, CSV, GeoJSON, COCO, Arrow or a Tiled file,"
                            + " plain or compressed with gzip. If it is UTF-16 without a byte order mark, add charset=utf-16le.");
        }
    }
}
