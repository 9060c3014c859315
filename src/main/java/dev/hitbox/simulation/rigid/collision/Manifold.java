package dev.hitbox.simulation.rigid.collision;

/** A contact manifold between hulls a and b: a normal and up to two points. One instance is filled again and again. */
public final class Manifold {
    /** Whose face the normal is. */
    enum Reference {
        A,
        B,
        /** Two vertices are the closest features. */
        NEITHER
    }

    /** A unit vector from a to b. */
    public double normalX;

    public double normalY;

    /** The gap between the hulls along the normal, negative if they overlap. It is set even without points. */
    double distance;

    public int count;

    /** Midway between the surfaces, in order along the normal's left. */
    public final double[] x = new double[2];

    public final double[] y = new double[2];
    public final double[] separation = new double[2];

    Reference reference = Reference.NEITHER;

    void reset(double nx, double ny, double gap, Reference face) {
        normalX = nx;
        normalY = ny;
        distance = gap;
        reference = face;
        count = 0;
    }

    /** Adds the contact of a point of b's core, which is {@code coreGap} from a's core along the normal. */
    void add(double coreX, double coreY, double coreGap, double radiusA, double radiusB) {
        double back = (coreGap - radiusA + radiusB) / 2;
        x[count] = coreX - normalX * back;
        y[count] = coreY - normalY * back;
        separation[count++] = coreGap - radiusA - radiusB;
    }

    /** Exchanges the roles of a and b. */
    void flip() {
        normalX = -normalX;
        normalY = -normalY;
        if (reference != Reference.NEITHER) {
            reference = reference == Reference.A ? Reference.B : Reference.A;
        }
        if (count == 2) {
            swap(x);
            swap(y);
            swap(separation);
        }
    }

    public int deepest() {
        return count == 2 && separation[1] < separation[0] ? 1 : 0;
    }

    private static void swap(double[] pair) {
        double first = pair[0];
        pair[0] = pair[1];
        pair[1] = first;
    }
}
