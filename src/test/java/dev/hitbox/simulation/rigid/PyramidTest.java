package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.pyramid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.result.SimulationResult;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PyramidTest {
    /** So that a slow or busy machine cannot fail the test. */
    private static final Limits UNHURRIED = new Limits(1, 1, 1, 1, 600, 1, Duration.ofHours(1));

    /** Its hundred rows of soft contacts give by less than a hundredth of its height in all. */
    @Test
    void aPyramidOf5050BoxesStandsForTenSeconds() {
        var budget = new Budget(UNHURRIED, Resources.UNMETERED);
        SimulationResult result = new Simulation(pyramid(100).steps(600).build(), budget, new Warnings()).run();
        assertThat(result.stats().collisions()).isZero();
        assertThat(result.bodies()).hasSize(5050).allSatisfy(box -> {
            Vec moved = position(box).minus(box.shape().shape().bounds().center());
            assertThat(moved.length()).isLessThan(1);
            assertThat(Math.abs(box.rigid().angleDegrees())).isLessThan(3);
            assertThat(box.velocity().length()).isLessThan(0.05);
        });
    }
}
