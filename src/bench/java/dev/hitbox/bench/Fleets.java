package dev.hitbox.bench;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.json.JsonOut;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole requests for the conflicts of a fleet, and of one ten times as large at the same density. */
final class Fleets {
    private static final int MOVERS = 1_000;
    private static final int LEGS = 100;
    private static final int OBSTACLES_PER_MOVER = 10;
    private static final double AREA_PER_MOVER = 1_000;
    private static final Shape VEHICLE = Aabb.ofSize(-1, -0.5, 2.5, 1);

    private final Random random = new Random(16);
    private final double side;
    private final boolean turning;

    private Fleets(int movers, boolean turning) {
        side = Math.sqrt(AREA_PER_MOVER * movers);
        this.turning = turning;
    }

    static void print() {
        System.out.printf(
                "%n### paths%n%n%,d vehicles of 2.5 by 1 that wander over %d legs of 2 to 8 among %,d boxes, heedless of"
                        + " them, with a clearance of 0.3; and ten times as many of both in ten times the area.%n%n",
                MOVERS, LEGS, OBSTACLES_PER_MOVER * MOVERS);
        System.out.println("| vehicles | small | large | time |");
        System.out.println("| --- | --: | --: | --: |");
        row("turn on every leg", true);
        row("never turn", false);
    }

    private static void row(String name, boolean turning) {
        List<Race.Time> times = Race.run(Stream.of(MOVERS, 10 * MOVERS)
                        .map(movers -> Growth.post("/v1/paths", request(movers, turning)))
                        .toList())
                .times();
        double growth = times.get(1).millis() / times.get(0).millis();
        System.out.printf(
                Locale.ROOT,
                "| %s | %,.0f | %,.0f | %.1f× |%n",
                name,
                times.get(0).millis(),
                times.get(1).millis(),
                growth);
    }

    static byte[] request(int movers, boolean turning) {
        var fleet = new Fleets(movers, turning);
        return Growth.json(out -> {
            out.objects("movers", IntStream.range(0, movers).boxed().toList(), i -> fleet.mover(out));
            Growth.shapes(
                    out,
                    "obstacles",
                    Stream.generate(fleet::obstacle)
                            .limit((long) OBSTACLES_PER_MOVER * movers)
                            .toList());
            out.number("clearance", 0.3);
            out.text("idle", "absent");
        });
    }

    private Shape obstacle() {
        return Aabb.ofSize(
                rounded(random.nextDouble(side)), rounded(random.nextDouble(side)), 1 + random.nextInt(2), 1);
    }

    private void mover(JsonOut out) {
        Growth.shape(out, "shape", VEHICLE);
        out.generator().writeArrayPropertyStart("path");
        var place = new Vec(random.nextDouble(side), random.nextDouble(side));
        double heading = random.nextDouble(360);
        double time = random.nextDouble(2);
        for (int i = 0; i <= LEGS; i++) {
            waypoint(out, time, place, turning ? heading : 0);
            heading += random.nextDouble(-60, 60);
            Vec next = place.plus(Vec.atDegrees(heading), random.nextDouble(2, 8));
            place = new Vec(Math.max(0, Math.min(side, next.x())), Math.max(0, Math.min(side, next.y())));
            time += random.nextDouble(1, 3);
        }
        out.generator().writeEndArray();
    }

    private static void waypoint(JsonOut out, double time, Vec place, double degrees) {
        out.object(() -> {
            out.number("time", rounded(time));
            out.number("x", rounded(place.x()));
            out.number("y", rounded(place.y()));
            out.number("angleDegrees", rounded(degrees));
        });
    }

    private static double rounded(double value) {
        return Math.rint(1000 * value) / 1000;
    }
}
