package dev.hitbox.query.table;

import java.util.List;

/** Columns of equal length. */
public record Table(int rows, List<Column> columns) {}
