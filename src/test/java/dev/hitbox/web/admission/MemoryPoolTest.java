package dev.hitbox.web.admission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.MonotonicClock;
import dev.hitbox.web.admission.MemoryPool.Account;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class MemoryPoolTest {
    private static final Duration FOR_EVER = Duration.ofHours(1);

    private final MemoryPool pool = new MemoryPool(100, MonotonicClock.SYSTEM);
    private final Account large = new Account(0);
    private final Account small = new Account(0);

    @Test
    void whenAllWaitForEachOtherTheSmallestGivesUp() throws Exception {
        grow(large, 60, FOR_EVER);
        grow(small, 30, FOR_EVER);
        var largeGrows = new FutureTask<>(() -> grow(large, 30, FOR_EVER));
        new Thread(largeGrows).start();

        assertThat(grow(small, 20, FOR_EVER)).isFalse();
        pool.close(small);

        assertThat(largeGrows.get()).isTrue();
        assertThat(pool.claimed()).isEqualTo(90);
    }

    @Test
    void aClaimThatTimesOutTakesNothing() throws Exception {
        grow(large, 60, FOR_EVER);

        assertThat(grow(small, 50, Duration.ofMillis(1))).isFalse();
        assertThat(pool.claimed()).isEqualTo(60);
    }

    private boolean grow(Account account, long bytes, Duration timeout) throws InterruptedException {
        pool.addDemand(account, bytes);
        return pool.claim(account, timeout);
    }
}
