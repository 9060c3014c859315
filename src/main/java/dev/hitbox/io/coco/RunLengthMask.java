package dev.hitbox.io.coco;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.json.JsonIn;
import java.util.Arrays;
import java.util.List;

/** A COCO mask: the lengths of alternate runs of clear and set pixels, column by column, beginning with clear ones. */
final class RunLengthMask {
    private static final int DIGIT_BITS = 5;
    private static final int MAX_DIGITS = 12;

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
            in.budget().reserve(12L * (capacity - count));
            runs = Arrays.copyOf(runs, capacity);
        }
        runs[count++] = run;
    }

    /** Round the set pixels, each a unit square; the empty shape if there are none. */
    Shape box() {
        Bounds box = null;
        long start = 0;
        for (int i = 0; i < count; start += runs[i++]) {
            if (runs[i] < 0 || runs[i] > (long) height * width - start) {
                throw damaged();
            }
            if (i % 2 == 1 && runs[i] > 0) {
                Bounds run = boundsOf(start, start + runs[i] - 1);
                box = box == null ? run : box.union(run);
            }
        }
        return box == null ? Compound.EMPTY : Aabb.of(box);
    }

    /** A run that passes into the next column touches both the bottom and the top. */
    private Bounds boundsOf(long first, long last) {
        long left = first / height;
        long right = last / height + 1;
        boolean wraps = right > left + 1;
        return new Bounds(
                (double) left,
                wraps ? 0 : (double) (first % height),
                (double) right,
                wraps ? height : (double) (last % height + 1));
    }

    private InvalidInputException damaged() {
        return in.fault("The mask's counts are not the runs of an image of its size. Encode it again, or add a bbox.");
    }
}
