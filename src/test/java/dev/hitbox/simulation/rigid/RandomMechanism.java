package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.position;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.simulation.RequestBuilder;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.Joint.Anchors;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A seeded tree of joints that hangs from the world, and measures of how well a run holds it together. */
final class RandomMechanism {
    final List<Body> bodies = new ArrayList<>();
    final List<Joint> joints = new ArrayList<>();
    private final List<Vec> places = new ArrayList<>();
    private final Random random;
    private final boolean limits;
    private final boolean motors;

    /** Sizes and arms differ by up to a hundred times, masses by {@code massRatio}, and motors reach 1e12. */
    RandomMechanism(long seed, double massRatio, boolean limits, boolean motors) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.limits = limits;
        this.motors = motors;
        for (int count = 1 + random.nextInt(6), i = 0; i < count; i++) {
            int parent = random.nextInt(3) > 0 ? i - 1 : random.nextInt(i + 1) - 1;
            Vec origin = parent < 0 ? Vec.ZERO : places.get(parent);
            Vec pivot = origin.plus(direction(), random.nextBoolean() ? 0 : between(0.03, 1));
            Vec place = pivot.plus(direction(), between(0.03, 3));
            double r = between(0.01, 1);
            Shape shape = random.nextBoolean()
                    ? new Circle(place.x(), place.y(), r)
                    : new Obb(place.x(), place.y(), 2 * r, r / 2, 0);
            // Each is in a group of its own, so that it meets only obstacles.
            bodies.add(new Body(
                    new TaggedShape(shape, new Tags(null, null, "g" + i, null)),
                    Vec.ZERO,
                    between(1, massRatio),
                    false));
            places.add(place);
            joints.add(joint(new Anchors(i, parent, pivot.minus(place), pivot.minus(origin))));
        }
    }

    private Joint joint(Anchors ends) {
        double arm = ends.onA().length();
        Anchors atCentre = new Anchors(ends.a(), ends.b(), Vec.ZERO, ends.onB());
        return switch (random.nextInt(7)) {
            case 0 -> new Joint.Weld(ends, 0);
            case 1 ->
                new Joint.Distance(
                        atCentre,
                        limits && random.nextBoolean() ? null : (Double) arm,
                        null,
                        limits ? arm : Double.POSITIVE_INFINITY);
            case 2 -> limits ? new Joint.Prismatic(ends, direction(), 0, range(1), motor(3)) : new Joint.Weld(ends, 0);
            case 3 -> limits ? new Joint.Wheel(ends, direction(), range(1), null, motor(600)) : new Joint.Weld(ends, 0);
            default -> new Joint.Revolute(ends, limits ? range(90) : Joint.Limits.NONE, motor(600));
        };
    }

    private Joint.Limits range(double most) {
        return new Joint.Limits(-most * random.nextDouble(), most * random.nextDouble());
    }

    private Joint.Motor motor(double fastest) {
        return motors && random.nextBoolean()
                ? new Joint.Motor(random.nextDouble(-fastest, fastest), between(1, 1e12))
                : null;
    }

    private Vec direction() {
        return Vec.atDegrees(random.nextDouble(360));
    }

    private double between(double least, double most) {
        return least * StrictMath.pow(most / least, random.nextDouble());
    }

    RequestBuilder request() {
        return inSpace(bodies).joints(joints).gravity(GRAVITY);
    }

    /** The energy of all bodies falling by one unit. */
    double weight() {
        return bodies.stream().mapToDouble(Body::mass).sum() * RigidScenes.G;
    }

    /** The most by which a joint is open or past a limit, in lengths and radians. */
    double worstError(List<Body> state) {
        return joints.stream().mapToDouble(joint -> error(joint, state)).max().orElseThrow();
    }

    static double error(Joint joint, List<Body> state) {
        Anchors ends = joint.anchors();
        Body a = state.get(ends.a());
        double ofBase = ends.b() < 0 ? 0 : state.get(ends.b()).rigid().angleDegrees();
        double degrees = a.rigid().angleDegrees() - ofBase;
        Vec apart = position(a)
                .plus(ends.onA().rotated(Math.toRadians(a.rigid().angleDegrees())))
                .minus(ends.b() < 0 ? Vec.ZERO : position(state.get(ends.b())))
                .minus(ends.onB().rotated(Math.toRadians(ofBase)))
                .rotated(-Math.toRadians(ofBase));
        if (joint instanceof Joint.Revolute hinge) {
            return Math.max(apart.length(), Math.toRadians(beyond(hinge.limits(), degrees)));
        } else if (joint instanceof Joint.Distance link) {
            return link.length() == null ? apart.length() - link.maxLength() : Math.abs(apart.length() - link.length());
        } else if (joint instanceof Joint.Prismatic slider) {
            return Math.max(offTrack(apart, slider.axis(), slider.limits()), Math.toRadians(Math.abs(degrees)));
        } else if (joint instanceof Joint.Wheel wheel) {
            return offTrack(apart, wheel.axis(), wheel.limits());
        }
        return Math.max(apart.length(), Math.toRadians(Math.abs(degrees)));
    }

    private static double offTrack(Vec apart, Vec axis, Joint.Limits limits) {
        return Math.max(Math.abs(apart.cross(axis)), beyond(limits, apart.dot(axis)));
    }

    private static double beyond(Joint.Limits limits, double value) {
        return Math.max(limits.lower() - value, value - limits.upper());
    }
}
