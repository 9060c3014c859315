package dev.hitbox.io.tiled.document;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.InputFile;
import java.io.IOException;
import java.io.Reader;

/** A reader that reserves memory for each character, before a parser can buffer it into a huge token. */
final class MeteredReader extends Reader {
    /** Two in a parser's buffer, which doubles as it grows, and as much again in the element that keeps it. */
    private static final int BYTES_PER_CHARACTER = 8;

    private final Reader text;
    private final Budget budget;

    MeteredReader(InputFile file, Budget budget) {
        this.text = file.reader();
        this.budget = budget;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        int count = text.read(into, offset, length);
        budget.reserve((long) BYTES_PER_CHARACTER * Math.max(count, 0));
        return count;
    }

    @Override
    public void close() {}
}
