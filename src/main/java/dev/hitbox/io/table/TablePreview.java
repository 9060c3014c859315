package dev.hitbox.io.table;

/** What a file shows of its table before the rows are read. */
public record TablePreview(Header header, Sample sample, RowLocator locator) {}
