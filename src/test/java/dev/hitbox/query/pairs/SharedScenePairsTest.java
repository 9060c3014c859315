package dev.hitbox.query.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.pairs.PairsQuery.Output;
import dev.hitbox.scene.Georeference;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Points against a shared scene, which has an index and packed rings, give the pairs that brute force does. */
class SharedScenePairsTest {
    private static final SceneMemory UNMETERED = new SceneMemory() {
        @Override
        public <T> T keep(Function<Budget, T> work) {
            return work.apply(Budget.standard());
        }
    };

    /** The points are on a lattice of quarters, so many lie on edges and vertices, or level with them. */
    @ParameterizedTest
    @CsvSource({
        "0, 1, 0, AUTO, PLANAR",
        "0, 0.1, 0, EXCLUDE, PLANAR",
        "1e9, 0.3, 0, AUTO, PLANAR",
        "0, 1, 0.25, AUTO, PLANAR",
        "0, 1, 0.25, EXCLUDE, PLANAR",
        "40, 0.01, 0, AUTO, LONLAT"
    })
    void asBruteForce(double origin, double unit, double tolerance, Touching touching, CoordinateSystem coordinates) {
        var random = new Random(5);
        var zones = new ArrayList<Shape>();
        for (int i = 0; i < 30; i++) {
            double x = origin + unit * random.nextInt(12);
            double y = origin + unit * random.nextInt(12);
            var holed = new Polygon(
                    ring(x, y, unit, 0, 0, 4, 0, 5, 2, 4, 4, 0, 4), List.of(ring(x, y, unit, 1, 1, 1, 3, 3, 2)));
            var notched = new Polygon(ring(x, y, unit, 4, 0, 7, 0, 6, 1, 7, 3, 4, 4), List.of());
            zones.add(
                    switch (i % 4) {
                        case 0 -> holed;
                        case 1 -> notched;
                        case 2 -> new Compound(List.of(holed, notched), 0, 0, 0);
                        default -> new Compound(List.of(notched, new Segment(x, y, x + unit, y + unit)), 0, 0, 0);
                    });
        }
        var points = Stream.generate(
                        () -> new Point(origin + unit * random.nextInt(72) / 4, origin + unit * random.nextInt(64) / 4))
                .limit(2000)
                .toList();
        Georeference known = Georeference.NONE.stating(coordinates);
        Scene shapes = Scenes.of(points).with(known, Budget.standard());
        Scene shared = Scenes.of(zones).with(known, Budget.standard());
        shared.share(UNMETERED, Budget.standard());
        var criteria = new Criteria(0, 0, 0, tolerance == 0 ? Tolerance.ROUNDING : Tolerance.of(tolerance), touching);

        assertThat(pairs(shapes, shared, BroadPhase.QUADTREE, criteria))
                .hasSizeGreaterThan(500)
                .isEqualTo(pairs(shapes, shared, BroadPhase.BRUTE_FORCE, criteria));
        assertThat(pairs(shared, shapes, BroadPhase.QUADTREE, criteria))
                .isEqualTo(pairs(shared, shapes, BroadPhase.BRUTE_FORCE, criteria));
    }

    private static Points ring(double x, double y, double unit, int... steps) {
        return Points.of(IntStream.range(0, steps.length)
                .mapToDouble(k -> (k % 2 == 0 ? x : y) + unit * steps[k])
                .toArray());
    }

    private static List<Long> pairs(Scene shapes, Scene against, BroadPhase broadPhase, Criteria criteria) {
        var query = new PairsQuery(
                shapes, against, broadPhase, LayerPairs.ALL, criteria, Match.ALL, Output.of(Detail.PAIRS));
        PairList pairs = Answers.of(query, Budget.standard(), new Warnings()).pairs();
        return IntStream.range(0, pairs.size()).mapToObj(pairs::get).toList();
    }
}
