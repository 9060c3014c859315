package dev.hitbox.geometry;

/** A point or a displacement. "Left" and "counter-clockwise" mean the turn from +x toward +y. */
public record Vec(double x, double y) {
    public static final Vec ZERO = new Vec(0, 0);
    public static final Vec X = new Vec(1, 0);

    /** Below this, squares lose digits to underflow. */
    private static final double TINY = 1e-150;

    public static double length(double x, double y) {
        double length = Math.sqrt(x * x + y * y);
        return length > TINY || (x == 0 && y == 0) ? length : StrictMath.hypot(x, y);
    }

    /** The unit vector at an angle from +x toward +y; exact at multiples of 90. */
    public static Vec atDegrees(double degrees) {
        double rest = Math.IEEEremainder(degrees, 90);
        double radians = StrictMath.toRadians(rest);
        var unit = new Vec(StrictMath.cos(radians), StrictMath.sin(radians));
        int quarters = Math.floorMod(Math.round((degrees - rest) / 90), 4);
        for (int i = 0; i < quarters; i++) {
            unit = unit.left();
        }
        return unit;
    }

    public Vec plus(Vec other) {
        return new Vec(x + other.x, y + other.y);
    }

    /** This plus {@code direction × distance}. */
    public Vec plus(Vec direction, double distance) {
        return new Vec(x + direction.x * distance, y + direction.y * distance);
    }

    public Vec minus(Vec other) {
        return new Vec(x - other.x, y - other.y);
    }

    public Vec times(double factor) {
        return new Vec(x * factor, y * factor);
    }

    public Vec negated() {
        return new Vec(-x, -y);
    }

    public Vec left() {
        return new Vec(-y, x);
    }

    public Vec right() {
        return new Vec(y, -x);
    }

    /** Counter-clockwise by the angle that has this cosine and sine. */
    public Vec rotated(double cos, double sin) {
        return new Vec(x * cos - y * sin, x * sin + y * cos);
    }

    public Vec rotated(double radians) {
        return rotated(StrictMath.cos(radians), StrictMath.sin(radians));
    }

    public double dot(Vec other) {
        return x * other.x + y * other.y;
    }

    /** Positive if {@code other} points to the left of this. */
    public double cross(Vec other) {
        return x * other.y - y * other.x;
    }

    public double length() {
        return length(x, y);
    }

    /** Whether this is in the half of all directions that follows (x, y) order: toward +x, or straight toward +y. */
    public boolean headsRight() {
        return x > 0 || (x == 0 && y > 0);
    }

    public boolean isZero() {
        return x == 0 && y == 0;
    }

    /** This direction at length 1; +x for the zero vector. */
    public Vec unit() {
        double length = length();
        if (length < TINY) {
            return length == 0 ? X : times(1 / TINY).unit();
        }
        return new Vec(x / length, y / length);
    }
}
