package dev.hitbox.web.admission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.web.admission.MemoryPool.Account;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class MemoryPoolTest {
    private static final Duration FOR_EVER = Duration.ofHours(1);

    private final MemoryPool pool = new MemoryPool(100);
    private final Account large = new Account();
    private final Account small = new Account();

    @Test
    void whenAllWaitForEachOtherTheSmallestGivesUp() throws Exception {
        pool.resize(large, 60, FOR_EVER);
        pool.resize(small, 30, FOR_EVER);
        var largeGrows = new FutureTask<>(() -> pool.resize(large, 90, FOR_EVER));
        new Thread(largeGrows).start();

        assertThat(pool.resize(small, 50, FOR_EVER)).isFalse();
        pool.shrink(small, 0);

        assertThat(largeGrows.get()).isTrue();
        assertThat(pool.claimed()).isEqualTo(90);
    }

    @Test
    void aClaimThatTimesOutChangesNothing() throws Exception {
        pool.resize(large, 60, FOR_EVER);

        assertThat(pool.resize(small, 50, Duration.ofMillis(1))).isFalse();
        assertThat(pool.claimed()).isEqualTo(60);
    }
}
