package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.simulation.RequestBuilder;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import dev.hitbox.simulation.rigid.shape.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Scenes for the rigid solver, and measures of their results. */
public final class RigidScenes {
    static final double G = 9.81;
    static final Vec GRAVITY = new Vec(0, -G);
    static final double FRAME = 1.0 / 60;
    static final Shape FLOOR = Aabb.ofSize(-200, -1, 400, 1);
    static final Piece.Owner OWNER = new Piece.Owner(Event.Kind.BODY, 0, Tags.NONE);

    private RigidScenes() {}

    static RequestBuilder inSpace(List<Body> bodies) {
        return new RequestBuilder().solver(Solver.RIGID).dt(FRAME).bodies(bodies);
    }

    static RequestBuilder inSpace(Body... bodies) {
        return inSpace(List.of(bodies));
    }

    static RequestBuilder onFloor(List<Body> bodies) {
        return inSpace(bodies).gravity(GRAVITY).obstacles(shapes(FLOOR));
    }

    static RequestBuilder onFloor(Body... bodies) {
        return onFloor(List.of(bodies));
    }

    /** Unit boxes in so many rows, on a floor. */
    public static RequestBuilder pyramid(int rows) {
        var boxes = new ArrayList<Body>();
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < rows - row; i++) {
                boxes.add(body(Aabb.ofSize(i + (row - rows) / 2.0, row, 1, 1)));
            }
        }
        return onFloor(boxes);
    }

    static SimulationResult run(RequestBuilder request) {
        return new Simulation(request.build(), Budget.standard(), new Warnings()).run();
    }

    static List<Frame> frames(RequestBuilder request) {
        return run(request.frameEvery(1)).frames();
    }

    static Body body(Shape shape) {
        return body(shape, 0, 0);
    }

    static Body body(Shape shape, double vx, double vy) {
        return body(shape, vx, vy, 0, 1);
    }

    static Body body(Shape shape, double vx, double vy, double degreesPerSecond, double mass) {
        var state = RigidState.DEFAULT.moved(null, 0, degreesPerSecond, null);
        return new Body(TaggedShape.of(shape), new Vec(vx, vy), mass, false, state);
    }

    static Body kinematic(Shape shape, double vx, double vy, double degreesPerSecond) {
        var state = new RigidState(null, 0, degreesPerSecond, traits(true, false), List.of(), null);
        return new Body(TaggedShape.of(shape), new Vec(vx, vy), 1, false, state);
    }

    static RigidState.Traits traits(boolean kinematic, boolean fixedRotation) {
        return new RigidState.Traits(null, null, null, Vec.ZERO, 0, 0, null, kinematic, fixedRotation);
    }

    static List<TaggedShape> shapes(Shape... shapes) {
        return Stream.of(shapes).map(TaggedShape::of).toList();
    }

    static Polygon polygon(double... xy) {
        return new Polygon(Points.of(xy), List.of());
    }

    /** One of seven kinds of shape, concave and compound too, within a radius of (x, y). */
    static Shape shape(int kind, double x, double y, double r) {
        Shape centred = switch (kind % 7) {
            case 0 -> new Circle(0, 0, 0.7 * r);
            case 1 -> Aabb.ofSize(-0.7 * r, -0.5 * r, 1.4 * r, r);
            case 2 -> new Obb(0, 0, 1.8 * r, 0.5 * r, 30);
            case 3 -> new Capsule(-0.5 * r, -0.2 * r, 0.5 * r, 0.2 * r, 0.4 * r);
            case 4 -> polygon(0, -r, 0.8 * r, 0.3 * r, 0.1 * r, 0.9 * r, -0.7 * r, 0.4 * r);
            case 5 ->
                polygon(
                        -0.7 * r, -0.7 * r, 0.7 * r, -0.7 * r, 0.7 * r, -0.1 * r, -0.1 * r, -0.1 * r, -0.1 * r, 0.7 * r,
                        -0.7 * r, 0.7 * r);
            default ->
                Compound.of(
                        List.of(new Circle(0.5 * r, 0, 0.45 * r), Aabb.ofSize(-0.9 * r, -0.25 * r, 1.3 * r, 0.5 * r)));
        };
        return centred.translated(new Vec(x, y));
    }

    /** Spinning bodies of every kind that do not overlap, in rows of cells 2 units wide from the origin. */
    static List<Body> crowd(int count, int columns, double speed, double unit, long seed) {
        var random = new Random(seed);
        var bodies = new ArrayList<Body>();
        for (int i = 0; i < count; i++) {
            double x = 2 * (i % columns) + 1;
            double y = 2 * Math.floorDiv(i, columns) + 1;
            Shape shape = shape(random.nextInt(7), unit * x, unit * y, unit * random.nextDouble(0.6, 0.95));
            Vec velocity = new Vec(random.nextDouble(-speed, speed), random.nextDouble(-speed, speed)).times(unit);
            bodies.add(body(shape, velocity.x(), velocity.y(), random.nextDouble(-200, 200), 1 + random.nextInt(4)));
        }
        return bodies;
    }

    static Vec position(Body body) {
        return body.rigid().position();
    }

    static Vec position(SimulationResult result, int body) {
        return position(result.bodies().get(body));
    }

    static double angle(SimulationResult result, int body) {
        return result.bodies().get(body).rigid().angleDegrees();
    }

    static Vec velocity(SimulationResult result, int body) {
        return result.bodies().get(body).velocity();
    }

    static Shape placed(Body body) {
        Shape shape = body.shape().shape();
        return Transform.of(position(body).x(), position(body).y(), body.rigid().angleDegrees())
                .apply(shape.translated(
                        BodyShape.centroidOf(shape, Budget.standard()).negated()));
    }

    /** The moments of inertia, which are checked against closed forms on their own. */
    static double[] inertias(List<Body> bodies) {
        return bodies.stream()
                .mapToDouble(body -> {
                    double gyration = BodyShape.of(body.shape().shape(), OWNER, 0, 0, Budget.standard())
                            .gyration();
                    return body.mass() * gyration * gyration;
                })
                .toArray();
    }

    /** Kinetic and potential. */
    static double energy(List<Body> bodies, double[] inertias, Vec gravity) {
        double energy = 0;
        for (int i = 0; i < bodies.size(); i++) {
            Body body = bodies.get(i);
            double spin = Math.toRadians(body.rigid().degreesPerSecond());
            energy += body.mass() * (body.velocity().dot(body.velocity()) / 2 - gravity.dot(position(body)))
                    + inertias[i] * spin * spin / 2;
        }
        return energy;
    }

    /** About the origin. */
    static double angularMomentum(List<Body> bodies, double[] inertias) {
        double sum = 0;
        for (int i = 0; i < bodies.size(); i++) {
            Body body = bodies.get(i);
            sum += body.mass() * position(body).cross(body.velocity())
                    + inertias[i] * Math.toRadians(body.rigid().degreesPerSecond());
        }
        return sum;
    }
}
