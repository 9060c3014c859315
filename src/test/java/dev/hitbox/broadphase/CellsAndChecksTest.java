package dev.hitbox.broadphase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CellsAndChecksTest {
    private final Budget budget = Budget.standard();

    @Test
    void indexesMakeAFractionOfTheChecksOfBruteForce() {
        var random = new Random(1);
        var boxes = new Boxes(1000);
        for (int i = 0; i < boxes.size(); i++) {
            int row = i / 40;
            double x = 3 * (i % 40) + random.nextDouble(1.3);
            double y = 3 * row + random.nextDouble(1.3);
            boxes.set(i, x - 1, y - 1, x + 1, y + 1);
        }
        assertThat(BroadPhase.BRUTE_FORCE.within(boxes, budget, new PairCollector()))
                .isEqualTo(499_500);
        assertThat(BroadPhase.BRUTE_FORCE.between(boxes, new Boxes(7), budget, new PairCollector()))
                .isEqualTo(7_000);
        assertThat(BroadPhase.GRID.within(boxes, budget, new PairCollector())).isBetween(1L, 9_000L);
        assertThat(BroadPhase.QUADTREE.within(boxes, budget, new PairCollector()))
                .isBetween(1L, 25_000L);
    }

    @ParameterizedTest
    @EnumSource(names = {"UNIFORM", "CLUSTERS", "WALLS", "OUTLIERS", "WORLD_SIZED"})
    void leavesTileTheScene(BoxScenes kind) {
        Boxes boxes = kind.boxes(1000, 1);
        Bounds scene = boxes.union(0, boxes.size());
        List<Bounds> leaves = BroadPhase.QUADTREE.cells(boxes, budget);
        assertThat(leaves).hasSizeGreaterThan(3).allMatch(scene::contains);
        assertThat(leaves.stream().mapToDouble(CellsAndChecksTest::area).sum())
                .isCloseTo(area(scene), withinPercentage(1e-6));
    }

    @Test
    void anOverfullLeafIsSubdividedAgain() {
        Boxes cluster = BoxScenes.UNIFORM.boxes(600, 1);
        var boxes = new Boxes(1600);
        for (int i = 0; i < boxes.size(); i++) {
            var outlying = new Bounds(0, 0, 1, 1).translated(new Vec(i % 40, Math.floorDiv(i, 40) - 15).times(500));
            boxes.set(i, i < cluster.size() ? cluster.get(i).translated(new Vec(7001, 5001)) : outlying);
        }
        Bounds clusterBounds = boxes.union(0, cluster.size());
        List<Bounds> leaves = BroadPhase.QUADTREE.cells(boxes, budget);
        assertThat(leaves).filteredOn(clusterBounds::contains).hasSizeGreaterThan(8);
        assertThat(leaves.stream().mapToDouble(CellsAndChecksTest::area).sum())
                .isCloseTo(area(boxes.union(0, boxes.size())), withinPercentage(1e-6));
    }

    @Test
    void gridCellsAreThoseThatBoxesTouch() {
        var boxes = new Boxes(64);
        for (int i = 0; i < boxes.size(); i++) {
            boxes.set(i, new Bounds(0, 0, 0.5, 0.5).translated(new Vec(i, i)));
        }
        List<Bounds> cells = BroadPhase.GRID.cells(boxes, budget);

        assertThat(cells)
                .hasSizeBetween(4, 10)
                .allMatch(cell -> IntStream.range(0, 64).anyMatch(i -> boxes.overlap(i, cell)));
        assertThat(IntStream.range(0, 64)).allMatch(i -> cells.stream().anyMatch(cell -> boxes.overlap(i, cell)));
        assertThat(BroadPhase.BRUTE_FORCE.cells(boxes, budget)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void cellsAreFinite(BoxScenes scene) {
        for (BroadPhase phase : BroadPhase.values()) {
            assertThat(phase.cells(new Boxes(0), budget)).isEmpty();
            assertThat(phase.cells(scene.boxes(500, 1), budget))
                    .allMatch(cell -> cell.width() >= 0 && cell.height() >= 0 && Double.isFinite(area(cell)));
        }
    }

    private static double area(Bounds bounds) {
        return bounds.width() * bounds.height();
    }
}
