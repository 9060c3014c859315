package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.simulation.contact.Contact;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.ObstacleQueries.NearbyPart;
import dev.hitbox.simulation.world.ObstacleQueries.Slide;
import dev.hitbox.simulation.world.Walls;
import dev.hitbox.simulation.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the speculative contacts: the walls, obstacles and other bodies that are within a margin of each body. */
final class ContactFinder {
    /** Of the obstacle parts near one body, the nearest so many are considered. */
    private static final int MAX_PARTS = 8;

    /** Bodies that do not overlap have about three pairs each; those of a tangle beyond this are left out. */
    private static final int MAX_PAIRS_PER_BODY = 8;

    /** Covers the solver's arrays too, and an island of its own. */
    private static final int CONTACT_BYTES = 640;

    private static final double SAME_DIRECTION = 1e-9;

    private final World world;
    private final Bodies bodies;
    private final RestThresholds rest;
    private final List<Contact> contacts = new ArrayList<>();
    private int reserved;

    ContactFinder(World world, RestThresholds rest) {
        this.world = world;
        this.rest = rest;
        bodies = world.bodies();
    }

    /** Static contacts come first, since a sweep in that order solves a row on a slope. Valid until the next call. */
    List<Contact> find() {
        contacts.clear();
        bodies.forEachInPlay(i -> {
            addWalls(i);
            addObstacles(i);
        });
        long limit = contacts.size() + (long) MAX_PAIRS_PER_BODY * bodies.count;
        world.neighbours().forEachPair(RestThresholds.REACH, (a, b) -> {
            if (contacts.size() < limit) {
                addPair(a, b);
            }
            return false;
        });
        return contacts;
    }

    private void addPair(int a, int b) {
        SignedDistance gap = bodies.gapBelow(a, b, rest.margin(bodies.smallerSize(a, b)));
        if (gap != null && (bodies.isCircle[a] || bodies.isCircle[b] || faceEachOther(a, b, gap))) {
            add(a, b, gap.normal(), gap.distance());
        }
    }

    private boolean faceEachOther(int a, int b, SignedDistance gap) {
        Vec offset = bodies.position(b).minus(bodies.position(a));
        return !isBetweenCorners(bodies.hull(a), bodies.hull(b), gap, bodies.tolerance(a, b))
                && sharedSpan(bodies.hull(a), bodies.hull(b), offset, gap.normal())
                        > RestThresholds.SLOP * bodies.smallerSize(a, b);
    }

    /** The line between two corners is no surface's normal: a contact along it would deflect a body that passes. */
    private static boolean isBetweenCorners(Convex a, Convex b, SignedDistance gap, double tolerance) {
        return gap.distance() > tolerance
                && isCorner(a, gap.normal(), tolerance)
                && isCorner(b, gap.normal().negated(), tolerance);
    }

    /** Whether a single sharp vertex is farthest along a direction. */
    private static boolean isCorner(Convex hull, Vec direction, double tolerance) {
        double farthest = hull.support(direction) - tolerance;
        int count = 0;
        for (int i = 0; i < hull.size(); i++) {
            count += hull.vertices().get(i).dot(direction) >= farthest ? 1 : 0;
        }
        return hull.radius() == 0 && count == 1;
    }

    private void addWalls(int i) {
        for (int wall = 0; wall < world.walls().count(); wall++) {
            double distance = world.walls().gap(i, wall);
            if (distance < rest.margin(bodies.size[i])) {
                add(i, Contact.STATIC, Walls.outward(wall), distance);
            }
        }
    }

    /**
     * Slides toward each part that is near, rather than trusting its own normal: toward the corner of the next tile the
     * body meets only the floor, and toward the far side of a groove it meets both sides.
     */
    private void addObstacles(int i) {
        if (world.obstacles().isEmpty()) {
            return;
        }
        Vec anchor = bodies.position(i);
        double margin = rest.margin(bodies.size[i]);
        var normals = new ArrayList<Vec>();
        for (Vec away : nearestNormals(i, margin)) {
            if (isAmong(away, normals)) {
                continue;
            }
            Slide slide = world.obstacles().slide(i, anchor, away.times(-margin), bodies.tolerance(i));
            for (ShapeCastHit hit : slide.hits()) {
                if (!isAmong(hit.normal(), normals)) {
                    normals.add(hit.normal());
                    Vec toward = hit.normal().negated();
                    add(i, Contact.STATIC, toward, hit.offset().minus(anchor).dot(toward));
                }
            }
        }
    }

    private List<Vec> nearestNormals(int i, double margin) {
        List<Integer> around = world.obstacles().around(i, bodies.position(i), margin);
        return world.obstacles().partsWithin(i, bodies.position(i), margin, around).stream()
                .filter(near -> !isBetweenCorners(near.part(), bodies.hull(i), near.gap(), near.slack()))
                .map(NearbyPart::gap)
                .sorted(Comparator.comparingDouble(SignedDistance::distance))
                .limit(MAX_PARTS)
                .map(SignedDistance::normal)
                .toList();
    }

    private static boolean isAmong(Vec normal, List<Vec> normals) {
        return normals.stream().anyMatch(other -> other.minus(normal).length() < SAME_DIRECTION);
    }

    /** How far two shapes would have to move across the normal to slip past each other. */
    private static double sharedSpan(Convex a, Convex b, Vec offsetOfB, Vec normal) {
        Vec left = normal.left();
        Vec right = normal.right();
        return Math.min(
                a.support(left) + b.support(right) - offsetOfB.dot(left),
                a.support(right) + b.support(left) - offsetOfB.dot(right));
    }

    private void add(int a, int b, Vec normal, double distance) {
        double open = distance > bodies.tolerance(a) ? distance : 0;
        if (contacts.size() == reserved) {
            world.budget().reserve(CONTACT_BYTES);
            reserved++;
        }
        double closing = b == Contact.STATIC ? bodies.velocity(a).dot(normal) : bodies.closingSpeed(a, b, normal);
        contacts.add(new Contact(a, b, normal, closing, open / rest.dt()));
    }
}
