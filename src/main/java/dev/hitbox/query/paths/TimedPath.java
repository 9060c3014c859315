package dev.hitbox.query.paths;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One or more waypoints with rising times, in one flat array. */
public final class TimedPath {
    private static final int STRIDE = 4;
    public static final int BYTES_PER_WAYPOINT = STRIDE * Double.BYTES;

    private final double[] numbers;

    public TimedPath(List<Waypoint> waypoints) {
        if (waypoints.isEmpty()) {
            throw InvalidInputException.of(
                    "The path is empty. Give waypoints such as {\"time\": 0, \"x\": 1, \"y\": 2}.");
        }
        numbers = new double[STRIDE * waypoints.size()];
        int at = 0;
        for (Waypoint waypoint : waypoints) {
            if (at > 0 && waypoint.time() <= numbers[at - STRIDE]) {
                throw InvalidInputException.at(
                        "/" + at / STRIDE + "/time",
                        "time is " + NumberText.text(waypoint.time())
                                + " but must be later than that of the waypoint before."
                                + " Sort the path by time; to wait, repeat a place at a later time.");
            }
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

    /** This path, with a wait at either end as long as it takes to last from one time to another. */
    TimedPath parked(double from, double to) {
        var waypoints = new ArrayList<Waypoint>();
        if (from < start()) {
            waypoints.add(get(0).withTime(from));
        }
        IntStream.range(0, size()).mapToObj(this::get).forEach(waypoints::add);
        if (end() < to) {
            waypoints.add(get(size() - 1).withTime(to));
        }
        return waypoints.size() == size() ? this : new TimedPath(waypoints);
    }

    /** This path, with whole turns added to its angles so that no leg turns by more than 180 degrees. */
    TimedPath unwrapped() {
        var waypoints = new ArrayList<>(List.of(get(0)));
        double turns = 0;
        for (int i = 1; i < size(); i++) {
            turns -= Math.rint((get(i).angleDegrees() - get(i - 1).angleDegrees()) / 360);
            waypoints.add(get(i).withAngle(get(i).angleDegrees() + 360 * turns));
        }
        return new TimedPath(waypoints);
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
