package dev.hitbox.io.coco;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.json.JsonIn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A COCO mask: the lengths of alternate runs of clear and set pixels, column by column, beginning with clear ones. */
final class RunLengthMask {
    private static final int DIGIT_BITS = 5;
    private static final int MAX_DIGITS = 12;

    /** A run's length while the array grows, and its share of the spans. */
    private static final int BYTES_PER_RUN = 72;

    /** Set pixels in one column, or whole columns of them. The right and the bottom are past the last pixel. */
    record Span(int left, int right, int top, int bottom) {}

    private final JsonIn in;
    private long[] runs = new long[0];
    private int count;
    private int height;
    private int width;

    RunLengthMask(JsonIn in) {
        this.in = in;
    }

    void read() {
        count = 0;
        height = 0;
        width = 0;
        in.members(key -> {
            if (key.equals("size")) {
                List<Integer> size = in.pair("two numbers, [height, width]", () -> in.whole(0));
                height = size.get(0);
                width = size.get(1);
            } else if (!key.equals("counts")) {
                in.skip();
            } else if (in.isList()) {
                in.elements(() -> add(in.whole(0)));
            } else {
                decode(in.text());
            }
        });
    }

    /**
     * Each character, less '0', is five bits of a signed number, the lowest first, and a sixth that says more follow.
     * From the fourth run on, the number is the difference from the run before last.
     */
    private void decode(String text) {
        in.budget().spend(4L * text.length());
        long value = 0;
        int digits = 0;
        for (int i = 0; i < text.length(); i++) {
            int code = text.charAt(i) - '0';
            if (code >> 6 != 0 || digits == MAX_DIGITS) {
                throw damaged();
            }
            value |= (long) (code & 0x1F) << (DIGIT_BITS * digits++);
            if ((code & 0x20) == 0) {
                int unusedBits = Long.SIZE - DIGIT_BITS * digits;
                add((value << unusedBits >> unusedBits) + (count > 2 ? runs[count - 2] : 0));
                value = 0;
                digits = 0;
            }
        }
    }

    private void add(long run) {
        if (count == runs.length) {
            int capacity = Math.max(256, 2 * count);
            in.budget().reserve((long) BYTES_PER_RUN * (capacity - count));
            runs = Arrays.copyOf(runs, capacity);
        }
        runs[count++] = run;
    }

    /** The set pixels, each a unit square; the empty shape if there are none. */
    Shape outline() {
        return MaskOutline.of(spans(), in.budget());
    }

    /** The box round the {@link #outline}. */
    Shape box() {
        return spans().stream()
                .map(span -> new Bounds(span.left, span.top, span.right, span.bottom))
                .reduce(Bounds::union)
                .<Shape>map(Aabb::of)
                .orElse(Compound.EMPTY);
    }

    /** By column and then by row. Set runs with an empty run between them are one. */
    private List<Span> spans() {
        var spans = new ArrayList<Span>();
        long start = 0;
        long end = 0;
        for (int i = 0; i < count; i++) {
            if (runs[i] < 0 || runs[i] > (long) height * width - end) {
                throw damaged();
            }
            if (i % 2 == 0 && runs[i] > 0) {
                split(start, end, spans);
                start = end + runs[i];
            }
            end += runs[i];
        }
        split(start, end, spans);
        return spans;
    }

    /** A run is at most the foot of a column, some whole columns and the head of another. */
    private void split(long start, long end, List<Span> spans) {
        for (long at = start; at < end; ) {
            int column = (int) (at / height);
            int top = (int) (at % height);
            int columns = top > 0 ? 1 : (int) Math.max(1, (end - at) / height);
            int bottom = (int) Math.min(height, top + end - at);
            spans.add(new Span(column, column + columns, top, bottom));
            at += (long) columns * (bottom - top);
        }
    }

    private InvalidInputException damaged() {
        return in.fault("The mask's counts are not the runs of an image of its size. Encode it again.");
    }
}
