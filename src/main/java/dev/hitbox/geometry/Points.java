package dev.hitbox.geometry;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable list of vertices in one flat array. */
public final class Points {
    private final double[] xy;

    private Points(double[] xy) {
        this.xy = xy;
    }

    /** Takes over the array, which holds x0, y0, x1, y1, … and must not change afterwards. */
    public static Points of(double... xy) {
        return new Points(xy);
    }

    public static Points of(List<Vec> vertices) {
        var xy = new double[2 * vertices.size()];
        for (int i = 0; i < vertices.size(); i++) {
            xy[2 * i] = vertices.get(i).x();
            xy[2 * i + 1] = vertices.get(i).y();
        }
        return new Points(xy);
    }

    public static Points joined(List<Points> runs) {
        var xy = new double[runs.stream().mapToInt(run -> run.xy.length).sum()];
        int at = 0;
        for (Points run : runs) {
            System.arraycopy(run.xy, 0, xy, at, run.xy.length);
            at += run.xy.length;
        }
        return new Points(xy);
    }

    public int size() {
        return xy.length / 2;
    }

    public double x(int i) {
        return xy[2 * i];
    }

    public double y(int i) {
        return xy[2 * i + 1];
    }

    public Vec get(int i) {
        return new Vec(x(i), y(i));
    }

    public List<Vec> toList() {
        var vertices = new Vec[size()];
        Arrays.setAll(vertices, this::get);
        return List.of(vertices);
    }

    public Points mapped(UnaryOperator<Vec> map) {
        var moved = new double[xy.length];
        for (int i = 0; i < size(); i++) {
            Vec vertex = map.apply(get(i));
            moved[2 * i] = vertex.x();
            moved[2 * i + 1] = vertex.y();
        }
        return new Points(moved);
    }

    public Points translated(Vec by) {
        return mapped(by::plus);
    }

    public Points reversed() {
        var back = new double[xy.length];
        for (int i = 0; i < size(); i++) {
            back[2 * i] = x(size() - 1 - i);
            back[2 * i + 1] = y(size() - 1 - i);
        }
        return new Points(back);
    }

    /** Less each vertex that equals the one before it and, in a ring, a last one that equals the first. */
    public Points withoutRepeats(boolean ring) {
        var kept = new double[xy.length];
        int end = 0;
        for (int i = 0; i < size(); i++) {
            if (i == 0 || x(i) != x(i - 1) || y(i) != y(i - 1)) {
                kept[end++] = x(i);
                kept[end++] = y(i);
            }
        }
        end -= ring && end > 2 && kept[0] == kept[end - 2] && kept[1] == kept[end - 1] ? 2 : 0;
        return end == xy.length ? this : new Points(Arrays.copyOf(kept, end));
    }

    /** Whether the vertices, closed into a ring, turn left at one vertex and right at another, each by more than this far from straight. */
    public boolean turnsBothWays(double margin) {
        boolean left = false;
        boolean right = false;
        for (int i = 0; i < size() && !(left && right); i++) {
            Vec in = edge(i == 0 ? size() - 1 : i - 1);
            Vec out = edge(i);
            double turn = in.cross(out);
            double least = margin * (Math.abs(in.x()) + Math.abs(in.y()) + Math.abs(out.x()) + Math.abs(out.y()));
            left |= turn > least;
            right |= turn < -least;
        }
        return left && right;
    }

    /** From vertex i to the next in the ring. */
    private Vec edge(int i) {
        int next = 2 * i + 2 == xy.length ? 0 : 2 * i + 2;
        return new Vec(xy[next] - xy[2 * i], xy[next + 1] - xy[2 * i + 1]);
    }

    public Bounds bounds() {
        double minX = x(0);
        double minY = y(0);
        double maxX = minX;
        double maxY = minY;
        for (int i = 1; i < size(); i++) {
            minX = Math.min(minX, x(i));
            minY = Math.min(minY, y(i));
            maxX = Math.max(maxX, x(i));
            maxY = Math.max(maxY, y(i));
        }
        return new Bounds(minX, minY, maxX, maxY);
    }

    /** The length of the ring through these vertices. */
    public double perimeter() {
        double length = 0;
        for (int i = 0; i < size(); i++) {
            length += get((i + 1) % size()).minus(get(i)).length();
        }
        return length;
    }

    /** The area of the ring through these vertices: positive if it runs counter-clockwise. */
    public double signedArea() {
        double twice = 0;
        for (int i = 2; i < size(); i++) {
            twice += (x(i - 1) - x(0)) * (y(i) - y(0)) - (y(i - 1) - y(0)) * (x(i) - x(0));
        }
        return twice / 2;
    }

    /** Whether the ring turns the same way at every vertex, beyond rounding error, and goes round once. */
    public boolean isStrictlyConvexRing() {
        int last = size() - 1;
        double winding = Math.signum(edge(last).cross(edge(0)));
        int reversals = 0;
        for (int i = 0; i <= last; i++) {
            Vec in = edge(i == 0 ? last : i - 1);
            Vec out = edge(i);
            double roundingError = 1e-15 * (Math.abs(in.x() * out.y()) + Math.abs(in.y() * out.x()));
            if (winding * in.cross(out) <= roundingError) {
                return false;
            }
            reversals += in.headsRight() == out.headsRight() ? 0 : 1;
        }
        // The area can underflow where no turn does.
        return reversals == 2 && winding * signedArea() > 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Points points && Arrays.equals(xy, points.xy);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(xy);
    }

    @Override
    public String toString() {
        return Arrays.toString(xy);
    }
}
