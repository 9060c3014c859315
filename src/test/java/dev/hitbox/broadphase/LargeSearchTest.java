package dev.hitbox.broadphase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Parallel;
import dev.hitbox.budget.RecordingResources;
import dev.hitbox.error.LimitException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LargeSearchTest {
    private static final int LARGE = BroadPhase.PARALLEL_THRESHOLD + 1;
    private static final List<BroadPhase> INDEXES = List.of(BroadPhase.QUADTREE, BroadPhase.GRID);
    private static final PairSink IGNORE = (pairs, count) -> {};

    @ParameterizedTest
    @EnumSource(
            names = {
                "UNIFORM",
                "TOUCHING_TILES",
                "POINTS",
                "ROW",
                "COLUMN",
                "DIAGONAL",
                "CLUSTERS",
                "OUTLIERS",
                "FAR_AWAY",
                "DENORMAL",
                "MAGNITUDES"
            })
    void threadsAgreeWithATreeInFarFewerThanAllTests(BoxScenes scene) {
        Boxes boxes = scene.boxes(LARGE, 1);
        long[] expected = byTree(boxes);
        for (BroadPhase phase : INDEXES) {
            long checks = phase.within(boxes, Budget.standard(), budget -> IGNORE);
            var found = new PairCollector();
            assertThat(phase.within(boxes, new RecordingResources(2).budget(), found))
                    .isEqualTo(checks);
            assertArrayEquals(expected, found.sorted(), phase.name());
            assertThat(checks).as(phase.name()).isBetween((long) expected.length, 100L * LARGE);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UNIFORM", "WORLD_SIZED", "WALLS", "MAGNITUDES_ROUND_ZERO"})
    void threadsAgreeWithLoopsOnTwoLists(BoxScenes scene) {
        Boxes a = scene.boxes(300, 1);
        Boxes b = scene.boxes(LARGE, 2);
        long[] expected = PairCollector.byLoops(a, b, false);
        for (BroadPhase phase : BroadPhase.values()) {
            assertArrayEquals(
                    expected, PairCollector.between(phase, a, b, new RecordingResources(1).budget()), phase.name());
        }
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(20)
    void anIdleCoreTakesPart(BroadPhase phase) {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        var latch = new CountDownLatch(2);
        Boxes boxes = BoxScenes.UNIFORM.boxes(phase == BroadPhase.BRUTE_FORCE ? 3_000 : LARGE, 1);
        phase.within(boxes, new RecordingResources(16).budget(), budget -> (pairs, count) -> {
            if (threads.add(Thread.currentThread())) {
                latch.countDown();
            }
            await(latch);
        });
        assertThat(threads).hasSizeGreaterThan(1);
    }

    @Test
    void aStackInOneListIsNotTestedAgainstItself() {
        Boxes stack = BoxScenes.IDENTICAL.boxes(50_000, 1);
        Boxes scattered = BoxScenes.UNIFORM.boxes(5_000, 2);
        for (BroadPhase phase : INDEXES) {
            assertThat(phase.between(stack, scattered, Budget.standard(), budget -> IGNORE))
                    .isLessThan(55_000 * 50);
            assertThat(phase.between(scattered, stack, Budget.standard(), budget -> IGNORE))
                    .isLessThan(55_000 * 50);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UNIFORM", "DENSE", "IDENTICAL", "WALLS", "WORLD_SIZED", "MAGNITUDES"})
    void memoryFollowsTheBoxesAndIsGivenBack(BoxScenes scene) {
        int size = 4_000;
        Boxes boxes = scene.boxes(size, 1);
        for (BroadPhase phase : INDEXES) {
            var meter = new RecordingResources(0);
            Budget budget = meter.budget();
            budget.reserve(RecordingResources.POOLED);
            phase.within(boxes, budget, own -> IGNORE);
            assertThat(meter.peak() - RecordingResources.POOLED)
                    .as(phase.name())
                    .isBetween(1L, 200L * size);
            for (int again = 0; again < 3; again++) {
                phase.between(boxes, BoxScenes.UNIFORM.boxes(size, 2), budget, own -> IGNORE);
            }
            assertThat(meter.held()).as(phase.name()).isBetween(0L, 2 * RecordingResources.POOLED);
        }
    }

    @Test
    void helpersLeaveNoClaimsBehind() {
        var meter = new RecordingResources(3);
        Budget budget = meter.budget();
        for (int step = 0; step < 40; step++) {
            Parallel.run(budget, 4, own -> {
                try (var held = own.hold(3 * RecordingResources.POOLED)) {
                    held.resize(RecordingResources.POOLED);
                }
                return task -> {};
            });
        }
        assertThat(meter.held()).isBetween(0L, RecordingResources.POOLED);
    }

    @ParameterizedTest
    @EnumSource
    void aSearchStopsAtTheDeadline(BroadPhase phase) {
        Boxes stack = BoxScenes.IDENTICAL.boxes(100_000, 1);
        Budget budget = new RecordingResources(1).budget();
        var delivered = new AtomicLong();
        assertThatThrownBy(() -> phase.within(stack, budget, own -> (pairs, count) -> {
                    delivered.addAndGet(count);
                    own.extendDeadline(-Limits.DEFAULT.work().toNanos());
                }))
                .isInstanceOf(LimitException.class);
        assertThat(delivered).hasValueBetween(1, 1_000_000);
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new AssertionError("No second thread came", e);
        }
    }

    private static long[] byTree(Boxes boxes) {
        Budget budget = Budget.standard();
        Bvh tree = Bvh.of(boxes, budget);
        var pairs = LongStream.builder();
        for (int i = 0; i < boxes.size(); i++) {
            int a = i;
            tree.overlapping(boxes.get(a), budget, b -> pairs.add(Pair.of(a, b)));
        }
        return pairs.build()
                .filter(pair -> Pair.first(pair) < Pair.second(pair))
                .sorted()
                .toArray();
    }
}
