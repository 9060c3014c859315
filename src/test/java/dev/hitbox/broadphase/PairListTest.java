package dev.hitbox.broadphase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RecordingResources;
import dev.hitbox.error.LimitException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PairListTest {
    @Test
    void sortsByFirstThenSecond() {
        var random = new Random(1);
        int[] ranges = {1, 3, 1000, 2_000_000, Integer.MAX_VALUE};
        for (int size : new int[] {0, 1, 64, 65, 1000, 30_000}) {
            for (int firsts : ranges) {
                for (int seconds : ranges) {
                    long[] pairs = LongStream.generate(() -> Pair.of(random.nextInt(firsts), random.nextInt(seconds)))
                            .limit(size)
                            .toArray();
                    var list = new PairList(new RecordingResources(1).budget());
                    list.addAll(pairs, size);
                    list.sort();
                    Arrays.sort(pairs);
                    assertArrayEquals(pairs, contents(list));
                }
            }
        }
    }

    @Test
    void keepsWhatWasAddedAndNoMore() {
        var list = new PairList(Budget.standard());
        list.add(7);
        list.addAll(new long[] {5, 6, 9}, 2);
        list.addAll(list);
        assertThat(contents(list)).containsExactly(7, 5, 6, 7, 5, 6);
        assertThatThrownBy(() -> list.get(6)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void reservesItsMemory() {
        var meter = new RecordingResources(0);
        var list = new PairList(meter.budget());
        LongStream.range(0, 200_000).forEach(list::add);
        list.sort();
        assertThat(meter.held()).isBetween(8L * 200_000, 13L * 200_000);
    }

    @Test
    void sortingStopsAtTheDeadline() {
        var list = new PairList(RecordingResources.expiredBudget());
        LongStream.range(0, 100_000).forEach(list::add);
        assertThatThrownBy(list::sort).isInstanceOf(LimitException.class);
    }

    private static long[] contents(PairList list) {
        return IntStream.range(0, list.size()).mapToLong(list::get).toArray();
    }
}
