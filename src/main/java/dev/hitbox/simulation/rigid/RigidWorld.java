package dev.hitbox.simulation.rigid;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.scene.Groups;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bodies, fixtures and joints of one run, and the rules for which of them meet. */
final class RigidWorld {
    /** Each covers its entries in every phase. */
    private static final int BYTES_PER_BODY = 768;

    private static final int BYTES_PER_FIXTURE = 544;
    private static final int BYTES_PER_JOINT = 1280;

    final SimulationRequest request;
    final Budget budget;
    final RigidBody[] bodies;
    final RigidBody ground;

    /** The bodies' fixtures, in the order of their pieces' ids. */
    final List<Fixture> fixtures = new ArrayList<>();

    final List<Fixture> walls;

    /** In the request's order, with those that have ended. */
    final List<JointConstraint> joints = new ArrayList<>();

    /** For one short use at a time. */
    final RowSystem scratch;

    /** Of the dynamic bodies. */
    final DoubleSummaryStatistics masses;

    /** The unit vector against gravity. */
    final Vec up;

    /** Scratch space for every {@link RowSystem}, by body. It is all -1 between their calls. */
    final int[] firstRowOf;

    private final PieceSet obstacles;

    /** Whether no group or layer keeps a body from anything. */
    private final boolean allMeet;

    /** The pairs of bodies that a joint keeps from colliding, sorted. */
    private long[] joinedPairs = {};

    /** By the id of the piece. An obstacle gets its fixtures when a body first comes near. */
    private final @Nullable Fixture[] byId;

    RigidWorld(SimulationRequest request, RigidScene scene, Budget budget) {
        this.request = request;
        this.budget = budget;
        obstacles = scene.obstacles();
        up = request.gravity().negated().unit();
        allMeet = request.layerPairs().allowsAll()
                && request.bodies().stream()
                        .allMatch(body -> body.shape().tags().group() == null);
        bodies = new RigidBody[request.bodies().size()];
        budget.reserve(
                (long) BYTES_PER_BODY * bodies.length + 4L * obstacles.pieces().size());
        firstRowOf = new int[bodies.length + 1];
        Arrays.fill(firstRowOf, -1);
        scratch = new RowSystem(this);
        ground = new RigidBody(bodies.length);
        for (int i = 0; i < bodies.length; i++) {
            PieceSet set = scene.shapes().get(i).pieces();
            var body = new RigidBody(i, scene.shapes().get(i), request.bodies().get(i));
            bodies[i] = body;
            body.fixtures = new Fixture[set.pieces().size()];
            Arrays.setAll(body.fixtures, k -> attach(set.pieces().get(k), body, set));
            Collections.addAll(fixtures, body.fixtures);
        }
        masses = Arrays.stream(bodies)
                .filter(RigidBody::isDynamic)
                .mapToDouble(body -> 1 / body.inverseMass)
                .summaryStatistics();
        walls = PieceSet.walls(request.bounds()).stream()
                .map(wall -> new Fixture(wall, ground, null, false))
                .toList();
        byId = new Fixture[Piece.WALLS + obstacles.pieces().size() + fixtures.size()];
        walls.forEach(wall -> byId[wall.id] = wall);
        fixtures.forEach(fixture -> byId[fixture.id] = fixture);
        for (Joint joint : request.joints()) {
            budget.reserve(BYTES_PER_JOINT);
            Joint.Anchors ends = joint.anchors();
            RigidBody base = ends.b() == Joint.Anchors.WORLD ? ground : bodies[ends.b()];
            joints.add(new JointConstraint(joints.size(), joint, bodies[ends.a()], base));
        }
        for (Body body : request.bodies()) {
            body.rigidOrDefault().brokenJoints().forEach(joint -> joints.get(joint).broken = true);
        }
        linkJoints();
    }

    private Fixture attach(Piece piece, RigidBody body, PieceSet set) {
        budget.reserve(BYTES_PER_FIXTURE + 32L * piece.hull().size());
        return new Fixture(piece, body, set, isOneWay(piece));
    }

    /** Gives each body the joints that still hold it. To be called whenever one has ended. */
    void linkJoints() {
        budget.spend(16L * (bodies.length + joints.size()));
        Arrays.stream(bodies).forEach(body -> body.joints.clear());
        List<JointConstraint> holding =
                joints.stream().filter(JointConstraint::holds).toList();
        for (JointConstraint joint : holding) {
            Stream.of(joint.body, joint.base).filter(RigidBody::isDynamic).forEach(end -> end.joints.add(joint));
        }
        joinedPairs = holding.stream()
                .filter(joint -> !joint.anchors.collideConnected() && joint.base != ground)
                .mapToLong(joint -> pair(joint.body, joint.base))
                .sorted()
                .toArray();
    }

    /** The fixture of a piece; null if there is no such piece. */
    @Nullable
    Fixture fixture(int id) {
        if (id >= byId.length) {
            return null;
        }
        int obstacle = id - Piece.WALLS;
        return obstacle >= 0 && obstacle < obstacles.pieces().size()
                ? ofObstacle(obstacles.pieces().get(obstacle))
                : byId[id];
    }

    private Fixture ofObstacle(Piece piece) {
        Fixture known = byId[piece.id()];
        if (known == null) {
            byId[piece.id()] = known = attach(piece, ground, obstacles);
        }
        return known;
    }

    /** Visits the walls, and the obstacles that a fixture meets, as far as they reach into a region. */
    void forEachStatic(Fixture fixture, Bounds region, Consumer<Fixture> visitor) {
        for (Fixture wall : walls) {
            if (wall.piece.bounds().intersects(region)) {
                visitor.accept(wall);
            }
        }
        obstacles.overlapping(region, fixture.piece.owner().tags().group(), budget, piece -> {
            if (tagsMeet(fixture.piece, piece)) {
                visitor.accept(ofObstacle(piece));
            }
        });
    }

    /** Whether two fixtures collide. */
    boolean meet(Fixture a, Fixture b) {
        return a.body != b.body
                && (a.body.isDynamic() || b.body.isDynamic())
                && !(a.body.removed || b.body.removed)
                && tagsMeet(a.piece, b.piece)
                && Arrays.binarySearch(joinedPairs, pair(a.body, b.body)) < 0;
    }

    /** Whether the groups and layers of two pieces meet. Only the first may be a wall. */
    boolean tagsMeet(Piece a, Piece b) {
        return allMeet || tagsMeet(a.owner().tags(), b.owner().tags(), a.owner().kind() == Event.Kind.WALL);
    }

    private boolean tagsMeet(Tags a, Tags b, boolean wall) {
        return Groups.meet(a.group(), b.group())
                && (wall || request.layerPairs().allows(a.layerOrDefault(), b.layerOrDefault()));
    }

    boolean isOneWay(Piece piece) {
        return request.oneWayLayers().contains(piece.owner().tags().layerOrDefault());
    }

    private static long pair(RigidBody a, RigidBody b) {
        return Pair.of(Math.min(a.index, b.index), Math.max(a.index, b.index));
    }
}
