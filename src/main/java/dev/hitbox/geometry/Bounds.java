package dev.hitbox.geometry;

/** A closed axis-aligned region, with min ≤ max. */
public record Bounds(double minX, double minY, double maxX, double maxY) {
    public static Bounds between(double x1, double y1, double x2, double y2) {
        return new Bounds(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
    }

    public static Bounds between(Vec a, Vec b) {
        return between(a.x(), a.y(), b.x(), b.y());
    }

    public static Bounds at(Vec point) {
        return new Bounds(point.x(), point.y(), point.x(), point.y());
    }

    public double width() {
        return maxX - minX;
    }

    public double height() {
        return maxY - minY;
    }

    public double diagonal() {
        return Vec.length(width(), height());
    }

    public Vec center() {
        return new Vec((minX + maxX) / 2, (minY + maxY) / 2);
    }

    /** The largest absolute coordinate, which sets the size of rounding errors here. */
    public double magnitude() {
        return Math.max(Math.max(-minX, maxX), Math.max(-minY, maxY));
    }

    public Bounds grown(double margin) {
        return new Bounds(minX - margin, minY - margin, maxX + margin, maxY + margin);
    }

    public Bounds translated(Vec by) {
        return new Bounds(minX + by.x(), minY + by.y(), maxX + by.x(), maxY + by.y());
    }

    public Bounds union(Bounds other) {
        return new Bounds(
                Math.min(minX, other.minX),
                Math.min(minY, other.minY),
                Math.max(maxX, other.maxX),
                Math.max(maxY, other.maxY));
    }

    /** For bounds that intersect. */
    public Bounds intersection(Bounds other) {
        return new Bounds(
                Math.max(minX, other.minX),
                Math.max(minY, other.minY),
                Math.min(maxX, other.maxX),
                Math.min(maxY, other.maxY));
    }

    public boolean intersects(Bounds other) {
        return minX <= other.maxX && other.minX <= maxX && minY <= other.maxY && other.minY <= maxY;
    }

    public boolean contains(Bounds other) {
        return minX <= other.minX && other.maxX <= maxX && minY <= other.minY && other.maxY <= maxY;
    }

    /** On each axis, the shorter move that parts the two; zero or less where they are apart already. */
    public Vec overlap(Bounds other) {
        return new Vec(Math.min(maxX - other.minX, other.maxX - minX), Math.min(maxY - other.minY, other.maxY - minY));
    }
}
