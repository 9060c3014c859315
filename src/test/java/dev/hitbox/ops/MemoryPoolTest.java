package dev.hitbox.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.MonotonicClock;
import dev.hitbox.ops.MemoryPool.Account;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

@Timeout(20)
class MemoryPoolTest {
    private MemoryPool pool = pool("1h");
    private final Account large = new Account(0);
    private final Account small = new Account(0);

    @Test
    void whenAllWaitForEachOtherTheSmallestGivesUp() throws Exception {
        grow(large, 60);
        grow(small, 30);
        var largeGrows = new FutureTask<>(() -> grow(large, 30));
        new Thread(largeGrows).start();

        assertThat(grow(small, 20)).isFalse();
        pool.close(small);

        assertThat(largeGrows.get()).isTrue();
        assertThat(pool.claimed()).isEqualTo(90);
    }

    @Test
    void aClaimThatTimesOutTakesNothing() throws Exception {
        pool = pool("1ms");
        grow(large, 60);

        assertThat(grow(small, 50)).isFalse();
        assertThat(pool.claimed()).isEqualTo(60);
    }

    private static MemoryPool pool(String timeout) {
        var settings = Map.of("hitbox.admission.memory", "100B", "hitbox.admission.queue-time", timeout);
        return new MemoryPool(
                new Binder(new MapConfigurationPropertySource(settings)).bindOrCreate("hitbox", HitboxProperties.class),
                MonotonicClock.SYSTEM);
    }

    private boolean grow(Account account, long bytes) {
        pool.addDemand(account, bytes);
        return pool.claim(account);
    }
}
