package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.clutter;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.scattered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.SimulationResult;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExtremesTest {
    private static final double[] SCALES = {1e-50, 1e-20, 1e-6, 0.05, 1, 1, 1e6, 1e15};

    @ParameterizedTest
    @EnumSource(Solver.class)
    void anyRunEndsInValidInputOrARefusal(Solver solver) {
        var random = new Random(1);
        int answered = 0;
        for (int i = 0; i < 150; i++) {
            // A glancing blow gives a spin, in degrees, of some hundred times the speed, which must stay in range too.
            var request = extreme(random, solver == Solver.RIGID ? 1e-4 : 1).solver(solver);
            try {
                SimulationResult result = run(request);
                assertThat(result.toString().replace("score=NaN", "")).doesNotContain("NaN", "Infinity");
                assertThat(run(request.bodies(result.bodies()).steps(0)).bodies())
                        .isEqualTo(result.bodies());
                answered++;
            } catch (LimitException refusal) {
                assertThat(refusal).hasMessageContaining("/bodies/");
            }
        }
        assertThat(answered).isGreaterThan(75);
    }

    private static RequestBuilder extreme(Random random, double speed) {
        DoubleSupplier scale = () -> SCALES[random.nextInt(SCALES.length)];
        List<Body> bodies = scattered(6, 6, BODY_TYPES, random.nextLong()).stream()
                .map(body -> body(
                        body.shape().shape(),
                        speed * scale.getAsDouble(),
                        -speed * scale.getAsDouble(),
                        Math.pow(10, random.nextInt(99) - 49)))
                .toList();
        var request = new RequestBuilder()
                .bodies(bodies)
                .obstacles(random.nextBoolean() ? clutter() : List.of())
                .dt(scale.getAsDouble())
                .gravity(new Vec(0, random.nextBoolean() ? 0 : -scale.getAsDouble()))
                .restitution(random.nextInt(3) / 2.0)
                .events(true)
                .steps(3);
        return random.nextBoolean() ? request.bounds(new Bounds(0, 0, 20, 20)) : request;
    }

    @ParameterizedTest
    @EnumSource(Solver.class)
    void aCrowdOnOneSpotEndsAtTheDeadline(Solver solver) {
        Limits limits = new Limits(1, 1, 1, 1, 1_000_000, 1, Duration.ofMillis(100));
        var crowd = new RequestBuilder().bodies(Collections.nCopies(50_000, body(new Circle(0, 0, 1), 0, 0)));
        var budget = new Budget(limits, Resources.UNMETERED);
        assertThatThrownBy(() -> new Simulation(crowd.solver(solver).steps(1000).build(), budget, new Warnings()).run())
                .hasMessageContaining("hitbox.limits.work");
    }
}
