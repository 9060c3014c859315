package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Attributes;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Builds the columns of a list of pairs. Each field adds a step, and one pass takes every pair through the steps. */
public final class PairTable {
    private static final int MAX_PAIRS_PER_TASK = 2048;
    private static final int MIN_PAIRS_PER_TASK = 16;
    private static final int TASKS = 64;

    @FunctionalInterface
    private interface Step {
        void fill(int row, PairMeasure pair, Budget budget);
    }

    private final PairsQuery query;
    private final PairList pairs;
    private final IntToDoubleFunction knownAreas;
    private final Budget budget;
    private final List<Step> steps = new ArrayList<>();

    /** The pairs are sorted. */
    PairTable(PairsQuery query, FoundPairs found, Budget budget) {
        this(query, found.pairs(), found::area, budget);
    }

    private PairTable(PairsQuery query, PairList pairs, IntToDoubleFunction knownAreas, Budget budget) {
        this.query = query;
        this.pairs = pairs;
        this.knownAreas = knownAreas;
        this.budget = budget;
    }

    /** The query's fields for pairs that were found in another way, in any order. */
    public static Table of(PairsQuery query, PairList pairs, Budget budget) {
        return new PairTable(query, pairs, row -> Double.NaN, budget).table();
    }

    Table table() {
        var columns = new ArrayList<>(List.<Column>of(
                new Column.Integers("a", this::a),
                new Column.Integers("b", this::b),
                ids("idA", query.shapes(), this::a),
                ids("idB", query.second(), this::b)));
        query.output().fields().forEach(field -> columns.add(column(field)));
        fill();
        return new Table(pairs.size(), columns);
    }

    IntToDoubleFunction ious() {
        Column.Numbers ious = numbers(PairField.IOU.label(), PairMeasure::iou);
        fill();
        return ious.values();
    }

    private static Column ids(String name, Scene scene, IntUnaryOperator shapeAt) {
        return new Column.Texts(
                name, row -> scene.hasIds() ? scene.id(shapeAt.applyAsInt(row)) : null, !scene.hasIds());
    }

    private Column column(Field field) {
        if (field instanceof Field.Attribute attribute) {
            return attribute.ofA()
                    ? values(attribute, query.shapes(), this::a)
                    : values(attribute, query.second(), this::b);
        }
        return field instanceof PairField measure ? measured(measure) : geometries(field.label());
    }

    /** Only a list without shapes can lack the attribute. */
    private static Column values(Field.Attribute attribute, Scene scene, IntUnaryOperator shapeAt) {
        Attributes.Values values = scene.attributes().find(attribute.name());
        return values == null
                ? new Column.Texts(attribute.label(), row -> null, true)
                : new Column.Values(attribute.label(), values.type(), row -> values.get(shapeAt.applyAsInt(row)));
    }

    private Column measured(PairField field) {
        String name = field.label();
        return switch (field) {
            case COLLIDES -> flags(name, pair -> pair.collides(query.criteria().touching()));
            case RELATION -> relations(name);
            case DISTANCE -> numbers(name, PairMeasure::distance);
            case DEPTH -> numbers(name, PairMeasure::depth);
            case NORMAL -> vectors(name, pair -> pair.closestPoints().normal());
            case POINT_A -> vectors(name, pair -> pair.closestPoints().pointA());
            case POINT_B -> vectors(name, pair -> pair.closestPoints().pointB());
            case AREA -> numbers(name, PairMeasure::area);
            case IOU -> numbers(name, PairMeasure::iou);
            case A_INSIDE_B -> flags(name, PairMeasure::aInsideB);
            case B_INSIDE_A -> flags(name, PairMeasure::bInsideA);
            case BOUNDS_OVERLAP -> vectors(name, PairMeasure::boundsOverlap);
            case COVERAGE_A -> numbers(name, PairMeasure::coverageA);
            case COVERAGE_B -> numbers(name, PairMeasure::coverageB);
            case LAYER_A -> new Column.Texts(name, row -> query.shapes().layer(a(row)));
            case LAYER_B -> new Column.Texts(name, row -> query.second().layer(b(row)));
            case GROUP -> new Column.Texts(name, row -> query.shapes().group(a(row)));
            case REGION -> regions(name);
        };
    }

    private Column.Numbers numbers(String name, ToDoubleFunction<PairMeasure> value) {
        var values = new double[reserved(Double.BYTES)];
        steps.add((row, pair, own) -> values[row] = value.applyAsDouble(pair));
        return new Column.Numbers(name, row -> values[row]);
    }

    private Column flags(String name, Predicate<PairMeasure> value) {
        var values = new boolean[reserved(1)];
        steps.add((row, pair, own) -> values[row] = value.test(pair));
        return new Column.Flags(name, row -> values[row]);
    }

    private Column vectors(String name, Function<PairMeasure, Vec> value) {
        return new Column.Vectors(
                name,
                numbers(name, pair -> value.apply(pair).x()).values(),
                numbers(name, pair -> value.apply(pair).y()).values());
    }

    private Column relations(String name) {
        var values = new Relation[reserved(Integer.BYTES)];
        steps.add((row, pair, own) -> values[row] = pair.relation());
        return new Column.Texts(name, row -> values[row].name().toLowerCase(Locale.ROOT));
    }

    private Column regions(String name) {
        var values = new Shape[reserved(Integer.BYTES)];
        steps.add((row, pair, own) -> {
            values[row] = pair.region();
            own.reserve(TaggedShape.of(values[row]).bytes());
        });
        return new Column.Regions(name, row -> values[row]);
    }

    private Column geometries(String name) {
        var values = new ArrayList<List<Shape>>(Collections.nCopies(reserved(Integer.BYTES), List.of()));
        steps.add((row, pair, own) -> {
            Shape place = PairGeometry.of(pair, query, a(row), b(row), own);
            values.set(row, PairGeometry.kept(place.placedParts(), own));
        });
        return new Column.Geometries(name, values::get);
    }

    /** Reserves a column, and returns its length. */
    private int reserved(int bytesPerRow) {
        budget.reserve((long) bytesPerRow * pairs.size());
        return pairs.size();
    }

    private void fill() {
        int perTask = Math.max(MIN_PAIRS_PER_TASK, Math.min(MAX_PAIRS_PER_TASK, pairs.size() / TASKS));
        Parallel.forRanges(budget, steps.isEmpty() ? 0 : pairs.size(), perTask, own -> {
            PairMeasure pair = query.newMeasure(own);
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    own.spend(8L * steps.size());
                    pair.at(a(row), b(row), knownAreas.applyAsDouble(row));
                    for (Step step : steps) {
                        step.fill(row, pair, own);
                    }
                }
            };
        });
    }

    private int a(int row) {
        return Pair.first(pairs.get(row));
    }

    private int b(int row) {
        return Pair.second(pairs.get(row));
    }
}
