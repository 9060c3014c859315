package dev.hitbox.io.table;

/** Some consecutive rows of a table, few enough to stay in the cache while they are read across and down. */
public interface Rows {
    int MAX_SIZE = 512;

    int size();

    Row get(int index);

    /** What {@link Row#number} would give for each row, in range or not; NaN wherever that takes a closer look. */
    double[] plainNumbers(int column);
}
