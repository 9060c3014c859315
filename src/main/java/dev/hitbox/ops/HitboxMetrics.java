package dev.hitbox.ops;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.value.Names;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.observation.ObservationPredicate;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerMapping;

/** The {@code hitbox_*} metrics. Every label comes from a fixed set, never from a caller. */
@Component
public final class HitboxMetrics {
    private final MeterRegistry registry;
    private final Counter checks;
    private final Counter pairs;
    private final Map<String, RouteMeters> routes = new ConcurrentHashMap<>();

    private record RouteMeters(Counter shapes, Map<Phase, Timer> phases) {}

    HitboxMetrics(MeterRegistry registry) {
        this.registry = registry;
        checks = Counter.builder("hitbox.bounds.checks")
                .description("Box-against-box tests made by pair queries")
                .register(registry);
        pairs = Counter.builder("hitbox.pairs")
                .description("Pairs found by pair queries")
                .register(registry);
    }

    @Bean
    static ObservationPredicate allButTheWarmUp() {
        return (name, context) -> !RequestId.isWarmUp();
    }

    public void record(HttpServletRequest request, Budget budget) {
        if (RequestId.isWarmUp()) {
            return;
        }
        String pattern = String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
        RouteMeters route = routes.computeIfAbsent(pattern, this::route);
        route.shapes.increment((double) budget.shapes());
        budget.stopwatch()
                .report((phase, nanos) -> route.phases
                        .computeIfAbsent(phase, unused -> phaseTimer(pattern, phase))
                        .record(nanos, TimeUnit.NANOSECONDS));
    }

    public void record(PairsAnswer answer) {
        if (RequestId.isWarmUp()) {
            return;
        }
        checks.increment((double) answer.stats().boundsChecks());
        pairs.increment((double) answer.count());
    }

    private RouteMeters route(String pattern) {
        Counter shapes = Counter.builder("hitbox.shapes")
                .description("Shapes read")
                .tag("route", pattern)
                .register(registry);
        return new RouteMeters(shapes, new ConcurrentHashMap<>());
    }

    private Timer phaseTimer(String pattern, Phase phase) {
        return Timer.builder("hitbox.phase")
                .description("Time that requests spend in each phase")
                .tags("route", pattern, "phase", Names.label(phase))
                .register(registry);
    }
}
