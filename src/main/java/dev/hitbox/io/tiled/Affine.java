package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;

/** A 2D affine transform, which maps (x, y) to {@code origin + x × xAxis + y × yAxis}. Flips and quarter turns are exact. */
record Affine(Vec xAxis, Vec yAxis, Vec origin) {
    static final Affine IDENTITY = scaling(new Vec(1, 1));

    static Affine scaling(Vec factors) {
        return new Affine(new Vec(factors.x(), 0), new Vec(0, factors.y()), Vec.ZERO);
    }

    static Affine translation(Vec by) {
        return IDENTITY.translated(by);
    }

    /** From +x toward +y, which on Tiled's screen is clockwise. */
    static Affine rotation(double degrees) {
        Vec axis = Vec.atDegrees(degrees);
        return degrees == 0 ? IDENTITY : new Affine(axis, axis.left(), Vec.ZERO);
    }

    /** This transform without its translation. */
    Affine linear() {
        return new Affine(xAxis, yAxis, Vec.ZERO);
    }

    Affine then(Affine next) {
        return new Affine(next.applyLinear(xAxis), next.applyLinear(yAxis), next.apply(origin));
    }

    Affine translated(Vec by) {
        return new Affine(xAxis, yAxis, origin.plus(by));
    }

    /** Adding zero turns −0 into 0. */
    Vec apply(Vec point) {
        return applyLinear(point).plus(origin).plus(Vec.ZERO);
    }

    private Vec applyLinear(Vec v) {
        return xAxis.times(v.x()).plus(yAxis, v.y());
    }

    boolean preservesAxes() {
        return (xAxis.y() == 0 && yAxis.x() == 0) || (xAxis.x() == 0 && yAxis.y() == 0);
    }

    boolean preservesRightAngles() {
        return Math.abs(xAxis.unit().dot(yAxis.unit())) <= 1e-12;
    }

    boolean isSimilarity() {
        return preservesRightAngles() && Math.abs(xAxis.length() - yAxis.length()) <= 1e-12 * xAxis.length();
    }
}
