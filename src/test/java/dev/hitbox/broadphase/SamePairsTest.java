package dev.hitbox.broadphase;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.hitbox.budget.Budget;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SamePairsTest {
    @ParameterizedTest
    @EnumSource
    void withinOneList(BoxScenes scene) {
        for (int size : new int[] {0, 1, 2, 3, 9, 25, 60, 98, 300, 1200}) {
            Boxes boxes = scene.boxes(size, size);
            long[] expected = PairCollector.byLoops(boxes, boxes, true);
            for (BroadPhase phase : BroadPhase.values()) {
                assertArrayEquals(
                        expected, PairCollector.within(phase, boxes, Budget.standard()), phase + " of " + size);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void betweenTwoLists(BoxScenes scene) {
        var random = new Random(scene.name().hashCode());
        BoxScenes[] all = BoxScenes.values();
        for (int[] sizes : new int[][] {{0, 5}, {5, 0}, {1, 1}, {1, 400}, {400, 2}, {30, 40}, {200, 500}}) {
            BoxScenes another = all[random.nextInt(all.length)];
            assertBetween(scene.boxes(sizes[0], 1), scene.boxes(sizes[1], 2));
            assertBetween(scene.boxes(sizes[0], 3), another.boxes(sizes[1], 4));
        }
        assertBetween(scene.boxes(1100, 5), scene.boxes(1050, 6));
    }

    private static void assertBetween(Boxes a, Boxes b) {
        long[] expected = PairCollector.byLoops(a, b, false);
        for (BroadPhase phase : BroadPhase.values()) {
            assertArrayEquals(
                    expected,
                    PairCollector.between(phase, a, b, Budget.standard()),
                    phase + " of " + a.size() + " by " + b.size());
        }
    }
}
