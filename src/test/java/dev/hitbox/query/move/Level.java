package dev.hitbox.query.move;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A seeded strip of floors, ramps and stairs between two walls, with y up and about one unit to a tile. */
final class Level {
    static final double MAX_RISE = 0.25;

    /** The ground from left to right. Two corners at one x are a riser. */
    private final List<Vec> profile = new ArrayList<>(List.of(Vec.ZERO));

    Level(long seed) {
        var random = new Random(seed);
        run(3, 1, 0, 0);
        for (int section = 0; section < 12; section++) {
            double sign = last().y() > 3 || (last().y() > 0 && random.nextBoolean()) ? -1 : 1;
            switch (section % 3) {
                case 0 -> run(3, 0.7, sign * 0.7 * List.of(1.0, 0.5, 0.3).get(random.nextInt(3)), 0);
                case 1 -> run(4, random.nextBoolean() ? 0.3 : 0.6, 0, sign * (random.nextBoolean() ? MAX_RISE : 0.1));
                default -> run(1, 1, 0, sign * 0.02);
            }
            run(random.nextInt(1, 4), 0.7, 0, 0);
        }
        run(3, 1, 0, 0);
    }

    private void run(int tiles, double width, double climb, double riser) {
        for (int i = 0; i < tiles; i++) {
            if (riser != 0) {
                profile.add(last().plus(new Vec(0, riser)));
            }
            profile.add(last().plus(new Vec(width, climb)));
        }
    }

    private Vec last() {
        return profile.get(profile.size() - 1);
    }

    double length() {
        return last().x();
    }

    /** Each column as a box, under a triangle where it slopes. */
    List<Shape> tiles() {
        List<Shape> tiles = walls();
        for (int i = 1; i < profile.size(); i++) {
            Vec from = profile.get(i - 1);
            Vec to = profile.get(i);
            double low = Math.min(from.y(), to.y());
            if (from.x() < to.x()) {
                tiles.add(Aabb.ofSize(from.x(), low - 2, to.x() - from.x(), 2));
            }
            if (from.x() < to.x() && from.y() != to.y()) {
                Vec corner = new Vec(from.y() < to.y() ? to.x() : from.x(), low);
                tiles.add(new Polygon(Points.of(List.of(from, to, corner)), List.of()));
            }
        }
        return tiles;
    }

    /** The same ground as one concave polygon. */
    List<Shape> merged() {
        var ring = new ArrayList<>(profile);
        ring.addAll(List.of(new Vec(length(), -20), new Vec(0, -20)));
        List<Shape> shapes = walls();
        shapes.add(new Polygon(Points.of(ring), List.of()));
        return shapes;
    }

    private List<Shape> walls() {
        return new ArrayList<>(List.of(Aabb.ofSize(-1, -20, 1, 60), Aabb.ofSize(length(), -20, 1, 60)));
    }

    /** The sign that the ground's rises between two values of x share, or 0 if it rises and falls, or is flat. */
    double trend(double minX, double maxX) {
        boolean rises = false;
        boolean falls = false;
        for (int i = 1; i < profile.size(); i++) {
            if (profile.get(i).x() >= minX && profile.get(i - 1).x() <= maxX) {
                rises |= profile.get(i).y() > profile.get(i - 1).y();
                falls |= profile.get(i).y() < profile.get(i - 1).y();
            }
        }
        return rises == falls ? 0 : rises ? 1 : -1;
    }
}
