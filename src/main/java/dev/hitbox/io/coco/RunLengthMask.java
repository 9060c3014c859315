package dev.hitbox.io.coco;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.query.DisjointSets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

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
                List<Integer> size = in.pair("two numbers, [height, width]", () -> in.whole(0), List::of);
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

    /**
     * Traces the exact outline of a mask's pixels, as a polygon for each 4-connected component, without visiting the pixels.
     *
     * <p>The corners of a component's spans cancel wherever its outline does not turn. Those that are left pair off along
     * each column into its vertical edges, and along each row into its horizontal ones.
     * Where two of its pixels meet only at a corner, the outline passes twice, each time round one
     * of the clear pixels, so that no ring touches itself.
     */
    private static final class MaskOutline {
        private static final int BYTES_PER_SPAN = 512;
        private static final int WORK_PER_SPAN = 1000;

        /** A corner of a span. Its sign is 1 at the top left and bottom right, and −1 at the other two. */
        private record Corner(int component, int x, int y, int sign) {}

        private static final Comparator<Corner> BY_COLUMN = (a, b) -> a.component != b.component
                ? Integer.compare(a.component, b.component)
                : a.x != b.x ? Integer.compare(a.x, b.x) : Integer.compare(a.y, b.y);

        private MaskOutline() {}

        /** The spans are in the order of the runs. Without any, this is the empty shape. */
        static Shape of(List<Span> spans, Budget budget) {
            budget.spend((long) WORK_PER_SPAN * spans.size());
            try (var unused = budget.hold((long) BYTES_PER_SPAN * spans.size())) {
                List<Corner> corners = corners(spans, components(spans));
                budget.requireVerticesFit(corners.size());
                List<Shape> parts = polygons(corners, rowPartners(corners));

                return parts.size() == 1 ? parts.get(0) : Compound.ofDisjoint(parts);
            }
        }

        /** Joins each span to those of the column before that share a side with it. */
        private static DisjointSets components(List<Span> spans) {
            var components = new DisjointSets(spans.size());
            int behind = 0;
            for (int i = 0; i < spans.size(); i++) {
                Span span = spans.get(i);
                while (spans.get(behind).right() < span.left()
                        || (spans.get(behind).right() == span.left()
                                && spans.get(behind).bottom() <= span.top())) {
                    behind++;
                }
                for (int k = behind;
                        spans.get(k).right() == span.left() && spans.get(k).top() < span.bottom();
                        k++) {
                    components.union(k, i);
                }
            }
            return components;
        }

        /** The vertices, sorted so that 2k and 2k + 1 are the ends of a vertical edge. */
        private static List<Corner> corners(List<Span> spans, DisjointSets components) {
            var all = new ArrayList<Corner>();
            for (int i = 0; i < spans.size(); i++) {
                Span span = spans.get(i);
                int component = components.find(i);
                all.add(new Corner(component, span.left(), span.top(), 1));
                all.add(new Corner(component, span.left(), span.bottom(), -1));
                all.add(new Corner(component, span.right(), span.top(), -1));
                all.add(new Corner(component, span.right(), span.bottom(), 1));
            }
            all.sort(BY_COLUMN);
            var turns = new ArrayList<Corner>();
            for (Corner corner : all) {
                Corner last = turns.isEmpty() ? null : turns.get(turns.size() - 1);
                if (last != null && last.sign != corner.sign && BY_COLUMN.compare(last, corner) == 0) {
                    turns.remove(turns.size() - 1);
                } else {
                    turns.add(corner);
                }
            }
            return turns;
        }

        /**
         * For each vertex, the other end of its horizontal edge. Of two vertices in one place, the first ends the edge from
         * above, and so turns toward the clear pixel that is above: to the right if the sign is 1.
         */
        private static int[] rowPartners(List<Corner> corners) {
            int[] byRow = IntStream.range(0, corners.size())
                    .boxed()
                    .sorted(Comparator.<Integer>comparingInt(i -> corners.get(i).component)
                            .thenComparingInt(i -> corners.get(i).y)
                            .thenComparingInt(i -> corners.get(i).x)
                            .thenComparingInt(i -> -corners.get(i).sign * i))
                    .mapToInt(i -> i)
                    .toArray();
            var partners = new int[byRow.length];
            for (int k = 0; k < byRow.length; k++) {
                partners[byRow[k]] = byRow[k ^ 1];
            }
            return partners;
        }

        /** A component's first vertex is its leftmost, so its first ring is the outer one. */
        private static List<Shape> polygons(List<Corner> corners, int[] rowPartners) {
            var polygons = new ArrayList<Shape>();
            var rings = new ArrayList<Points>();
            var visited = new boolean[corners.size()];
            for (int start = 0; start < corners.size(); start++) {
                var ring = new ArrayList<Vec>();
                for (int at = start; !visited[at]; at = ring.size() % 2 == 1 ? rowPartners[at] : at ^ 1) {
                    visited[at] = true;
                    ring.add(new Vec(corners.get(at).x, corners.get(at).y));
                }
                if (!ring.isEmpty()) {
                    rings.add(Points.of(ring));
                }
                if (start + 1 == corners.size() || corners.get(start + 1).component != corners.get(start).component) {
                    polygons.add(new Polygon(rings.get(0), List.copyOf(rings.subList(1, rings.size()))));
                    rings.clear();
                }
            }
            return polygons;
        }
    }
}
