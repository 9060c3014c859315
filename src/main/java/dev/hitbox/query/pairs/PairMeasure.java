package dev.hitbox.query.pairs;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.Measure;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.scene.Scene;
import org.jspecify.annotations.Nullable;

/**
 * A lazy narrow phase over two scenes: a cursor on one pair of shapes, which computes each quantity when it is first
 * asked for. Boxes and circles are measured from the scenes' columns, with the bits that the general path gives. For
 * one thread.
 */
public final class PairMeasure {
    /** So that an IoU or area of exactly a threshold passes, however it rounds. */
    public static final double THRESHOLD_ROUNDING = 1e-12;

    /** How far above the true area a computed one may lie, as a fraction of it. Arcs are the least exact. */
    private static final double AREA_ERROR = 1e-3;

    private final Scene first;
    private final Scene second;
    private final Measure narrowPhase;
    private int a;
    private int b;
    private double analyticDistance;
    private double area;
    private @Nullable PreparedShape preparedA;
    private @Nullable PreparedShape preparedB;
    private @Nullable Relation relation;
    private @Nullable ClosestPoints closest;

    public PairMeasure(Scene first, Scene second, Tolerance tolerance, Budget budget) {
        this.first = first;
        this.second = second;
        this.narrowPhase = first.measure(tolerance, budget);
    }

    /** Moves to a shape of the first scene and one of the second. Neither may be empty. */
    public PairMeasure at(int a, int b) {
        return at(a, b, Double.NaN);
    }

    /** The same for a pair whose shared area may be known; NaN if it is not. */
    public PairMeasure at(int a, int b, double knownArea) {
        this.a = a;
        this.b = b;
        analyticDistance = first.analyticDistance(a, second, b);
        area = knownArea;
        preparedA = null;
        preparedB = null;
        relation = null;
        closest = null;
        return this;
    }

    /** Whether a closed form tells the relation, in a few nanoseconds. */
    boolean isAnalytic() {
        return !Double.isNaN(analyticDistance);
    }

    /** Whether one of the two is a point, whose relation to anything is quick to find. */
    boolean hasPoint() {
        return first.type(a) == ShapeType.POINT || second.type(b) == ShapeType.POINT;
    }

    public Relation relation() {
        if (relation == null) {
            relation = isAnalytic() ? Relation.of(analyticDistance, tolerance()) : relate();
        }
        return relation;
    }

    private Relation relate() {
        if (first.type(a) == ShapeType.POINT) {
            return narrowPhase.relation(first.x(a), first.y(a), preparedB());
        }
        return second.type(b) == ShapeType.POINT
                ? narrowPhase.relation(second.x(b), second.y(b), preparedA())
                : narrowPhase.relation(preparedA(), preparedB());
    }

    public boolean collides(Touching touching) {
        if (relation == null && !isAnalytic() && !hasPoint() && touchingCollides(touching)) {
            return narrowPhase.collides(preparedA(), preparedB(), touching);
        }
        return relation() == Relation.TOUCHING ? touchingCollides(touching) : relation() == Relation.OVERLAPPING;
    }

    private boolean touchingCollides(Touching touching) {
        return touching.collides(Relation.TOUCHING, first.shape(a), second.shape(b));
    }

    /** A gap equal to the clearance, within tolerance, is clear. */
    boolean isNearerThan(double clearance) {
        double gap = isAnalytic() ? analyticDistance : narrowPhase.distance(preparedA(), preparedB(), clearance);
        return gap <= tolerance() || gap < clearance - tolerance();
    }

    public ClosestPoints closestPoints() {
        if (closest == null) {
            closest = narrowPhase.closestPoints(preparedA(), preparedB());
        }
        return closest;
    }

    public double distance() {
        return relation() == Relation.SEPARATE ? closestPoints().distance() : 0;
    }

    public double depth() {
        return relation() == Relation.OVERLAPPING ? Math.max(0, -closestPoints().distance()) : 0;
    }

    /** The area that the two share. */
    public double area() {
        if (Double.isNaN(area)) {
            double ofBoxes = first.boxOverlapArea(a, second, b, narrowPhase.tolerance());
            area = Double.isNaN(ofBoxes) ? areaByRelation() : ofBoxes;
        }
        return area;
    }

    private double areaByRelation() {
        if (relation() == Relation.SEPARATE) {
            return 0;
        }
        return relation() == Relation.OVERLAPPING && areBoxes()
                ? areaOf(first.bounds(a).intersection(second.bounds(b)))
                : narrowPhase.intersectionArea(preparedA(), preparedB(), relation());
    }

    /** The shared area if it has been computed, else NaN. */
    double knownArea() {
        return area;
    }

    public double iou() {
        return area() > 0 ? iou(area(), areaA() + areaB()) : 0;
    }

    public double coverageA() {
        return area() > 0 ? Math.min(1, area() / areaA()) : 0;
    }

    public double coverageB() {
        return area() > 0 ? Math.min(1, area() / areaB()) : 0;
    }

    /** Whether the shared area and the IoU both reach their thresholds. */
    public boolean sharesAtLeast(double minArea, double minIou) {
        return (minArea == 0 && minIou == 0) || reaches(area(), areaA() + areaB(), minArea, minIou);
    }

    /** A quick test that never fails where {@link #sharesAtLeast} holds, from the shapes' own areas and bounds. */
    boolean mayShareAtLeast(double minArea, double minIou) {
        if ((minArea == 0 && minIou == 0) || isAnalytic() || first.isLonLat()) {
            return true;
        }
        Vec sides = first.bounds(a).overlap(second.bounds(b));
        double slack = 4 * Tolerance.ROUNDING.between(first.bounds(a), second.bounds(b));
        double window = Math.max(0, sides.x() + slack) * Math.max(0, sides.y() + slack);
        double most = (1 + AREA_ERROR) * Math.min(window, Math.min(areaA(), areaB()));
        return reaches(most, areaA() + areaB(), minArea, minIou);
    }

    public boolean aInsideB() {
        return relation() != Relation.SEPARATE && narrowPhase.contains(preparedB(), preparedA());
    }

    public boolean bInsideA() {
        return relation() != Relation.SEPARATE && narrowPhase.contains(preparedA(), preparedB());
    }

    public Vec boundsOverlap() {
        return narrowPhase.boundsOverlap(preparedA(), preparedB());
    }

    /** The shared area as a polygon or a compound of polygons, which is empty if there is none. */
    public Shape region() {
        return area() > 0 ? narrowPhase.intersection(preparedA(), preparedB()) : Compound.EMPTY;
    }

    /** Whether two shapes, whose own areas add up to {@code total}, share enough for both thresholds. */
    public static boolean reaches(double shared, double total, double minArea, double minIou) {
        return shared >= minArea * (1 - THRESHOLD_ROUNDING) && iou(shared, total) >= minIou - THRESHOLD_ROUNDING;
    }

    private static double iou(double shared, double total) {
        return shared > 0 ? Math.min(1, shared / (total - shared)) : 0;
    }

    private double areaA() {
        return isPlanarBox(first, a) ? first.boxArea(a) : narrowPhase.area(preparedA());
    }

    private double areaB() {
        return isPlanarBox(second, b) ? second.boxArea(b) : narrowPhase.area(preparedB());
    }

    private static double areaOf(Bounds box) {
        return box.width() * box.height();
    }

    private boolean areBoxes() {
        return isPlanarBox(first, a) && isPlanarBox(second, b);
    }

    private static boolean isPlanarBox(Scene scene, int row) {
        return scene.type(row) == ShapeType.AABB && !scene.isLonLat();
    }

    private double tolerance() {
        return narrowPhase.tolerance().between(first.bounds(a), second.bounds(b));
    }

    private PreparedShape preparedA() {
        if (preparedA == null) {
            preparedA = first.prepared(a);
        }
        return preparedA;
    }

    private PreparedShape preparedB() {
        if (preparedB == null) {
            preparedB = second.prepared(b);
        }
        return preparedB;
    }
}
