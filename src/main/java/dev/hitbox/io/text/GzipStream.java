package dev.hitbox.io.text;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** The JDK's gzip stream, made safe for files of several members. It frees its native memory at the end of the data. */
public final class GzipStream extends GZIPInputStream {
    private static final int MAX_EMPTY_MEMBERS = 64;

    private int depth;

    public GzipStream(InputStream source) throws IOException {
        super(neverIdle(source), 4096);
    }

    /** The JDK steps from one member to the next by recursion, which a run of empty members would overflow. */
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (depth > MAX_EMPTY_MEMBERS) {
            throw new IOException("Too many empty members");
        }
        depth++;
        int count = eos ? -1 : super.read(into, offset, length);
        depth--;
        if (count < 0) {
            close();
        }
        return count;
    }

    /** JDK 17 looks for a further member only if bytes are said to be available, and else drops it silently. */
    private static InputStream neverIdle(InputStream source) {
        return new FilterInputStream(source) {
            @Override
            public int available() {
                return 1;
            }
        };
    }
}
