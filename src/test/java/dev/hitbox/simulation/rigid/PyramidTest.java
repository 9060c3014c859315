package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.pyramid;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.result.SimulationResult;
import dev.hitbox.simulation.rigid.shape.Piece;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @Test
    void aPyramidThatStartsAtRestStaysExactlyWhereItIs() {
        SimulationResult result = run(pyramid(30).steps(600).untilRest(true));
        assertThat(result.steps()).isEqualTo(1);
        assertThat(result.bodies())
                .allMatch(
                        box -> position(box).equals(box.shape().shape().bounds().center()));
        double onFloor = result.bodies().stream()
                .flatMap(box -> box.rigid().warmStart().contacts().stream())
                .filter(contact -> contact.other() == Piece.WALLS)
                .mapToDouble(contact -> contact.first() + contact.second())
                .sum();
        assertThat(onFloor / (465 * RigidScenes.G)).isBetween(0.9999, 1.0001);
    }

    /** Each box juts out by so much beyond the one below. The top three of four tip over the lowest from a quarter on. */
    @ParameterizedTest
    @CsvSource({"0.249,true", "0.251,false"})
    void aLeaningStackStandsOnlyIfStaticsAllows(double jut, boolean stands) {
        List<Body> boxes = IntStream.range(0, 4)
                .mapToObj(i -> body(Aabb.ofSize(i * jut, i, 1, 1)))
                .toList();
        assertThat(position(run(RigidScenes.onFloor(boxes).steps(240)), 3).y() > 3.4)
                .isEqualTo(stands);
    }

    /** Once it is disturbed, its soft contacts give by less than a hundredth of its height in all. */
    @Test
    void aPyramidThatIsNudgedStands() {
        var request = pyramid(40);
        var bodies = new ArrayList<>(request.build().bodies());
        bodies.set(819, body(bodies.get(819).shape().shape(), 0.1, 0));
        SimulationResult result = run(request.bodies(bodies).steps(240));
        assertThat(result.stats().collisions()).isZero();
        assertThat(result.bodies()).allSatisfy(box -> {
            assertThat(position(box)
                            .minus(box.shape().shape().bounds().center())
                            .length())
                    .isLessThan(0.2);
            assertThat(Math.abs(box.rigid().angleDegrees())).isLessThan(1);
            assertThat(box.velocity().length()).isLessThan(0.05);
        });
    }
}
