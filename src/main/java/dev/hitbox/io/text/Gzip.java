package dev.hitbox.io.text;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;

/** Takes the layers of gzip off a stream, and counts what comes out against the body limit. */
public final class Gzip {
    /** A .gz file, compressed again by the client and by a proxy, has three. */
    private static final int MAX_LAYERS = 4;

    private Gzip() {}

    /** The content of a stream that may be gzipped. Reading it throws as reading an {@code InputFile} does. */
    public static Lookahead unwrap(InputStream raw, Budget budget) {
        return unwrap(raw, true, budget);
    }

    /** The same for bytes that count towards the body's limit elsewhere, as a form's do in its parts. */
    public static Lookahead unwrapUncounted(InputStream raw, Budget budget) {
        return unwrap(raw, false, budget);
    }

    private static Lookahead unwrap(InputStream raw, boolean isBody, Budget budget) {
        var meter = new Meter(raw, budget);
        var bytes = new Lookahead(meter);
        for (int layers = 0; bytes.startsWith("\u001F\u008B"); layers++) {
            if (layers == MAX_LAYERS) {
                throw InvalidInputException.of(
                        "The content is gzipped more than " + MAX_LAYERS + " times over. Compress it once.");
            }
            meter = new Meter(new Inflated(bytes), budget);
            bytes = new Lookahead(meter);
        }
        if (isBody) {
            meter.countAsBody();
        }
        return bytes;
    }

    /** Only the innermost layer is the body, but any layer can be endless, so each is held to the limit. */
    private static final class Meter extends BlockStream {
        private final InputStream source;
        private final Budget budget;
        private long uncounted;
        private boolean isBody;

        Meter(InputStream source, Budget budget) {
            this.source = source;
            this.budget = budget;
        }

        void countAsBody() {
            isBody = true;
            count(0);
        }

        @Override
        int readBlock(byte[] into, int offset, int length) throws IOException {
            int count = source.read(into, offset, length);
            count(Math.max(count, 0));
            return count;
        }

        private void count(int bytes) {
            budget.spend(bytes);
            uncounted += bytes;
            if (isBody || uncounted > budget.limits().bodyBytes()) {
                budget.countBodyBytes(uncounted);
                uncounted = 0;
            }
        }
    }

    /** The source fails unchecked, so an {@link IOException} here is a fault in the data. */
    private static final class Inflated extends BlockStream {
        private final GzipStream content;

        Inflated(BlockStream source) {
            try {
                content = new GzipStream(source);
            } catch (IOException e) {
                throw damaged();
            }
        }

        @Override
        int readBlock(byte[] into, int offset, int length) {
            try {
                return content.read(into, offset, length);
            } catch (IOException e) {
                throw damaged();
            }
        }

        private static InvalidInputException damaged() {
            return InvalidInputException.of("The gzip data is damaged or cut short. Compress the file again, and with"
                    + " curl send it by --data-binary, not -d.");
        }
    }
}
