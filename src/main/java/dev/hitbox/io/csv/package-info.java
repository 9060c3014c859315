/**
 * Shapes from tables as spreadsheets and scripts save them, and answers as CSV. Start at {@code CsvSource}: {@code
 * LayoutSearch} finds the header and the separator, {@code BlockCutter} cuts the text into blocks, FastCSV splits them
 * into {@code CsvRows}, and {@code NumberParser} reads the numbers.
 */
@NullMarked
package dev.hitbox.io.csv;

import org.jspecify.annotations.NullMarked;
