package dev.hitbox.simulation.rigid.body;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.scene.Groups;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The bodies and fixtures of one run, and the rules for which of them meet. */
public final class RigidWorld {
    /** Covers a body's entries in every phase. */
    private static final int BYTES_PER_BODY = 512;

    private static final int BYTES_PER_FIXTURE = 320;

    public final SimulationRequest request;
    public final Budget budget;
    public final RigidBody[] bodies;
    public final RigidBody ground;

    /** The bodies' fixtures, in the order of their pieces' ids. */
    public final List<Fixture> fixtures = new ArrayList<>();

    public final List<Fixture> walls;

    private final PieceSet obstacles;
    private final int[] firstFixture;
    private final boolean allLayersMeet;
    private final long[] joinedPairs;

    /** By the id of the piece. An obstacle gets its fixtures when a body first comes near. */
    private final Fixture[] byId;

    public RigidWorld(SimulationRequest request, List<BodyShape> shapes, PieceSet obstacles, Budget budget) {
        this.request = request;
        this.budget = budget;
        this.obstacles = obstacles;
        budget.reserve(
                (long) BYTES_PER_BODY * shapes.size() + 4L * obstacles.pieces().size());
        allLayersMeet = request.layerPairs().allowsAll();
        ground = new RigidBody(request);
        bodies = new RigidBody[shapes.size()];
        Arrays.setAll(bodies, i -> new RigidBody(i, shapes.get(i), request));
        firstFixture = new int[bodies.length + 1];
        for (RigidBody body : bodies) {
            attach(body, shapes.get(body.index).pieces());
        }
        walls = PieceSet.walls(request.bounds()).stream()
                .map(wall -> new Fixture(wall, ground, null, true))
                .toList();
        byId = new Fixture[Piece.WALLS + obstacles.pieces().size() + fixtures.size()];
        walls.forEach(wall -> byId[wall.piece.id()] = wall);
        fixtures.forEach(fixture -> byId[fixture.piece.id()] = fixture);
        joinedPairs = request.joints().stream()
                .map(Joint::anchors)
                .filter(ends -> ends.b() != Joint.Anchors.WORLD)
                .mapToLong(ends -> pair(ends.a(), ends.b()))
                .sorted()
                .toArray();
    }

    private void attach(RigidBody body, PieceSet pieces) {
        for (Piece piece : pieces.pieces()) {
            budget.reserve(BYTES_PER_FIXTURE + 32L * piece.hull().size());
            fixtures.add(new Fixture(piece, body, pieces, false));
        }
        firstFixture[body.index + 1] = fixtures.size();
    }

    public List<Fixture> fixturesOf(RigidBody body) {
        return fixtures.subList(firstFixture[body.index], firstFixture[body.index + 1]);
    }

    /** The fixture of a piece that {@link #fixtures} or {@link #forEachStatic} has given. */
    public Fixture fixture(int id) {
        return byId[id];
    }

    /** The body that a piece belongs to; the ground for any other number. */
    public RigidBody bodyOf(int id) {
        return id >= byId.length - fixtures.size() && id < byId.length ? byId[id].body : ground;
    }

    /** Visits the walls, and the obstacles that a fixture meets, as far as they reach into a region. */
    public void forEachStatic(Fixture fixture, Bounds region, Consumer<Fixture> visitor) {
        for (Fixture wall : walls) {
            if (wall.piece.bounds().intersects(region)) {
                visitor.accept(wall);
            }
        }
        obstacles.overlapping(region, fixture.piece.owner().tags().group(), budget, piece -> {
            if (layersMeet(fixture.piece, piece)) {
                if (byId[piece.id()] == null) {
                    budget.reserve(BYTES_PER_FIXTURE);
                    byId[piece.id()] = new Fixture(piece, ground, obstacles, true);
                }
                visitor.accept(byId[piece.id()]);
            }
        });
    }

    /** Whether the fixtures of bodies collide. */
    public boolean meet(Fixture a, Fixture b) {
        return a.body != b.body
                && (a.body.isDynamic() || b.body.isDynamic())
                && layersMeet(a.piece, b.piece)
                && Arrays.binarySearch(joinedPairs, pair(a.body.index, b.body.index)) < 0;
    }

    public boolean layersMeet(Piece a, Piece b) {
        Tags first = a.owner().tags();
        Tags second = b.owner().tags();
        return Groups.meet(first.group(), second.group())
                && (allLayersMeet
                        || a.owner().kind() == Event.Kind.WALL
                        || request.layerPairs().allows(first.layerOrDefault(), second.layerOrDefault()));
    }

    private static long pair(int a, int b) {
        return Pair.of(Math.min(a, b), Math.max(a, b));
    }
}
