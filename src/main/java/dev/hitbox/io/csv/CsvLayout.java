package dev.hitbox.io.csv;

import dev.hitbox.io.table.Header;

/**
 * Where the table is in a text, and how its cells are separated.
 *
 * @param line of the header or, in a file without one, of the first row
 * @param offset where that line starts, in characters
 */
record CsvLayout(Header header, char separator, int line, int offset) {
    boolean hasHeaderLine() {
        return header.line() > 0;
    }

    CsvLayout withSeparator(char other) {
        return new CsvLayout(header, other, line, offset);
    }

    /** The same line, taken as the first row. */
    CsvLayout withoutHeader() {
        return new CsvLayout(Header.unnamed(header.size()), separator, line, offset);
    }
}
