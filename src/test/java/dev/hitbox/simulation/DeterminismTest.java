package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.GRAVITY;
import static dev.hitbox.simulation.Scenes.clutter;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.scattered;
import static dev.hitbox.simulation.Scenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DeterminismTest {
    private static RequestBuilder everything(Solver solver) {
        return new RequestBuilder()
                .bodies(scattered(45, 20, BODY_TYPES, 11))
                .obstacles(clutter())
                .sinks(shapes(new Circle(10, 0, 2)))
                .bounds(new Bounds(0, 0, 20, 20))
                .gravity(GRAVITY)
                .deceleration(0.1)
                .restitution(0.7)
                .solver(solver)
                .steps(40);
    }

    /** The hashes hold on every JDK and machine. A change to one is a change to callers' replays. */
    @ParameterizedTest
    @CsvSource({"TEXTBOOK,-362160852194943035", "DISCRETE,4590249554394758416", "CONTINUOUS,4171146602803624369"})
    void everyBroadPhaseGivesTheGoldenResult(Solver solver, long golden) {
        for (BroadPhase broadPhase : BroadPhase.values()) {
            assertThat(hash(run(everything(solver).broadPhase(broadPhase)))).isEqualTo(golden);
        }
    }

    @Test
    void theContinuousSolverGivesTheGoldenResultWithoutGravity() {
        assertThat(hash(run(everything(Solver.CONTINUOUS).gravity(Vec.ZERO)))).isEqualTo(-1878839252725768765L);
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCRETE", "CONTINUOUS"})
    void moreThreadsChangeNothing(Solver solver) {
        var request = new RequestBuilder()
                .bodies(scattered(30_000, 700, List.of(ShapeType.CIRCLE), 1))
                .solver(solver);
        var helpers = new Helpers();
        SimulationResult shared =
                new Simulation(request.build(), new Budget(Limits.DEFAULT, helpers), new Warnings()).run();
        assertThat(helpers.offered).hasPositiveValue();
        assertThat(hash(shared)).isEqualTo(hash(run(request)));
    }

    /** Takes every other offer of work onto a new thread. */
    private static final class Helpers implements Resources {
        final AtomicInteger offered = new AtomicInteger();

        @Override
        public void reserve(long bytes) {}

        @Override
        public void release(long bytes) {}

        @Override
        public boolean offload(Runnable task, Runnable afterwards) {
            boolean takes = offered.getAndIncrement() % 2 == 0;
            if (takes) {
                new Thread(() -> {
                            task.run();
                            afterwards.run();
                        })
                        .start();
            }
            return takes;
        }
    }

    private static long hash(SimulationResult result) {
        long hash = result.stats().collisions();
        for (Body body : result.bodies()) {
            var vectors = new ArrayList<>(body.shape().shape().vertices().toList());
            vectors.add(body.velocity());
            for (Vec vector : vectors) {
                hash = 31 * (31 * hash + Double.doubleToLongBits(vector.x())) + Double.doubleToLongBits(vector.y());
            }
        }
        return hash;
    }
}
