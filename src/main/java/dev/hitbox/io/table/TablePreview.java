package dev.hitbox.io.table;

/**
 * What a file shows of its table before the rows are read.
 *
 * @param primary the column that the file's metadata calls its main geometry, or {@link Header#ABSENT}
 */
public record TablePreview(Header header, Sample sample, RowLocator locator, int primary) {}
