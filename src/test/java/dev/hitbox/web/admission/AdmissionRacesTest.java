package dev.hitbox.web.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.budget.Resources;
import dev.hitbox.budget.SkippingClock;
import dev.hitbox.error.LimitException;
import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.ops.MemoryPool;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** Interleavings of threads that load seldom produces, each forced here. */
@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AdmissionRacesTest {
    private static final long MB = 1 << 20;
    private static final Duration PAUSE = Duration.ofMinutes(1);

    private final SkippingClock clock = new SkippingClock();
    private final HitboxProperties properties = new Binder(new MapConfigurationPropertySource(
                    Map.of("hitbox.admission.memory", "10MB", "hitbox.admission.queue-time", "1h")))
            .bindOrCreate("hitbox", HitboxProperties.class);
    private final AdmissionControl admission =
            new AdmissionControl(properties, new MemoryPool(properties, clock), null, clock);

    @Test
    void aHelperThatCannotStartDoesNotKeepItsCore() {
        var outcomes = new ArrayDeque<Runnable>(List.of(
                () -> {
                    throw new RejectedExecutionException();
                },
                () -> {
                    throw new OutOfMemoryError("unable to create native thread");
                },
                () -> {}));
        var helpers = new HelperThreads(task -> outcomes.remove().run());

        assertThat(helpers.tryStart(1, () -> {}, () -> {})).isFalse();
        assertThat(helpers.tryStart(1, () -> {}, () -> {})).isFalse();
        assertThat(helpers.tryStart(1, () -> {}, () -> {})).isTrue();
        assertThat(helpers.tryStart(1, () -> {}, () -> {}))
                .as("a second on one core")
                .isFalse();
    }

    @Test
    void oneThreadFreesMemoryWhileAnotherOfTheSameRequestWaitsForIt() throws Exception {
        try (var other = new AdmissionPermit(admission, connection(null));
                var permit = new AdmissionPermit(admission, connection(null))) {
            other.reserve(5 * MB);
            permit.reserve(4 * MB);
            var more = new FutureTask<>(() -> permit.reserve(3 * MB), true);
            var helper = new Thread(more);
            helper.start();
            while (helper.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }

            permit.release(4 * MB);

            assertThat(more.get()).isTrue();
            assertThat(admission.memory().claimed()).isEqualTo(8 * MB - 2 * AdmissionPermit.SMALL_BYTES);
        }
    }

    @Test
    void aClosedPermitTakesNothingMore() {
        var permit = new AdmissionPermit(admission, connection(null));
        permit.close();

        assertThatThrownBy(() -> permit.reserve(MB)).isInstanceOf(LimitException.class);
        assertThat(admission.memory().claimed()).isZero();
        assertThat(admission.largeRequests().working()).isZero();
    }

    @Test
    void aDisplacedRequestFailsEvenIfItsBytesArriveAtThatMoment() throws IOException {
        var slots = new RequestSlots(1);
        var socket = SocketChannel.open();
        socket.close();
        ClientConnection slow = connection(socket);
        slots.tryAcquire(slow);

        assertThatThrownBy(() -> slow.upload()
                        .await(
                                () -> {
                                    clock.skip(PAUSE);
                                    assertThat(slots.tryAcquire(connection(null)))
                                            .isTrue();
                                    return 100;
                                },
                                Budget.standard()))
                .isInstanceOf(IOException.class);
    }

    @Test
    void aRequestThatCatchesUpAfterItWasFoundSlowIsNotAborted() throws IOException {
        TransferTimer timer = timer();
        timer.await(
                () -> {
                    clock.skip(PAUSE);
                    assertThat(timer.rateIfSlow()).isFinite();
                    return 100;
                },
                Budget.standard());

        assertThat(timer.abortIfSlow()).isFalse();
        assertThat(timer.await(() -> 1, Budget.standard())).isOne();
    }

    @Test
    void theSmallReservationsOfHelpersAddUp() {
        var reserved = new AtomicLong();
        var budget = new Budget(admission.limits(), new Resources() {
            @Override
            public void reserve(long bytes) {
                reserved.addAndGet(bytes);
            }

            @Override
            public void release(long bytes) {
                reserved.addAndGet(-bytes);
            }

            @Override
            public boolean offload(Runnable task, Runnable afterwards) {
                task.run();
                afterwards.run();
                return true;
            }
        });

        for (int step = 0; step < 100; step++) {
            Parallel.run(budget, 2, own -> task -> own.reserve(10_000));
        }

        assertThat(reserved.get()).isBetween(1_900_000L, 2_000_000L);
    }

    private ClientConnection connection(SocketChannel socket) {
        return new ClientConnection(
                socket == null ? null : new ClientSocket(socket, () -> false), timer(), timer(), clock);
    }

    private TransferTimer timer() {
        return new TransferTimer(Duration.ofDays(1), PAUSE, clock);
    }
}
