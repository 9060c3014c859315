package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.sym.ByteQuadsCanonicalizer;

/**
 * Makes parsers whose table of keys is paid for. Jackson keeps every distinct key that it meets, even in values that
 * are skipped, and hands them on to later parsers: up to 100 MB of a caller's choosing.
 */
final class MeteredFactory extends JsonFactory {
    private static final long serialVersionUID = 1;

    /** Room for every key of the API. A table with more is not handed on. */
    private static final int MAX_SHARED_KEYS = 200;

    private static final int BYTES_PER_KEY = 128;

    /** Once as a string, and as bytes in an array that is copied to grow. */
    private static final int COPIES_OF_A_KEY = 4;

    private transient volatile ByteQuadsCanonicalizer sharedKeys = ByteQuadsCanonicalizer.createRoot();

    MeteredFactory(JsonFactoryBuilder settings) {
        super(settings);
    }

    SkimmingParser open(InputStream utf8, Budget budget) {
        if (sharedKeys.size() > MAX_SHARED_KEYS) {
            sharedKeys = ByteQuadsCanonicalizer.createRoot();
        }
        ByteQuadsCanonicalizer keys = sharedKeys.makeChild(getFactoryFeatures());
        IOContext io = _createContext(_createContentReference(utf8), false);
        return new SkimmingParser(this, io, new Meter(utf8, keys, budget), keys);
    }

    /** Before each block, reserves for the keys that the last one added. */
    private final class Meter extends FilterInputStream {
        private final ByteQuadsCanonicalizer keys;
        private final Budget budget;
        private int known;

        Meter(InputStream utf8, ByteQuadsCanonicalizer keys, Budget budget) {
            super(utf8);
            this.keys = keys;
            this.budget = budget;
            this.known = keys.size();
        }

        @Override
        public int read(byte[] block, int offset, int length) throws IOException {
            long added = (long) keys.size() - known;
            known = keys.size();
            if (added > 0) {
                long text = Math.min(length, added * streamReadConstraints().getMaxNameLength());
                budget.reserve(BYTES_PER_KEY * added + COPIES_OF_A_KEY * text);
            }
            return in.read(block, offset, length);
        }
    }
}
