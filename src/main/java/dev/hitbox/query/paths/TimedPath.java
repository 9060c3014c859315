package dev.hitbox.query.paths;

import java.util.List;

/** One or more waypoints with rising times, in one flat array. */
public final class TimedPath {
    private static final int STRIDE = 4;
    public static final int BYTES_PER_WAYPOINT = STRIDE * Double.BYTES;

    private final double[] numbers;

    public TimedPath(List<Waypoint> waypoints) {
        numbers = new double[STRIDE * waypoints.size()];
        int at = 0;
        for (Waypoint waypoint : waypoints) {
            numbers[at++] = waypoint.time();
            numbers[at++] = waypoint.x();
            numbers[at++] = waypoint.y();
            numbers[at++] = waypoint.angleDegrees();
        }
    }

    public int size() {
        return numbers.length / STRIDE;
    }

    public Waypoint get(int i) {
        int at = STRIDE * i;
        return new Waypoint(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
    }

    public double start() {
        return numbers[0];
    }

    public double end() {
        return numbers[numbers.length - STRIDE];
    }

    /** The mover's place at a time from {@link #start} to {@link #end}. */
    public Waypoint at(double time) {
        int before = 0;
        int after = size() - 1;
        while (after - before > 1) {
            int middle = (before + after) >>> 1;
            if (numbers[STRIDE * middle] <= time) {
                before = middle;
            } else {
                after = middle;
            }
        }
        return get(before).toward(get(after), time);
    }
}
