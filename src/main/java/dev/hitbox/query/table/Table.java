package dev.hitbox.query.table;

import java.util.List;

/** Columns of equal length. */
public record Table(int rows, List<Column> columns) {
    /** One that it has. */
    public Column column(String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
