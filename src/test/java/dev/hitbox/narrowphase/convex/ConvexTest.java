package dev.hitbox.narrowphase.convex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvexTest {
    @Test
    void theDiameterSpansTheTwoFarthestVertices() {
        for (boolean lattice : new boolean[] {true, false}) {
            for (Shape shape : new RandomShapes(1, lattice).scene(200, 20)) {
                List<Vec> vertices = shape.vertices().toList();
                double farthest = vertices.stream()
                        .flatMap(one -> vertices.stream().map(one::minus))
                        .mapToDouble(Vec::length)
                        .max()
                        .orElseThrow();
                assertThat(Convex.of(shape).diameter())
                        .as("%s", shape)
                        .isCloseTo(farthest + 2 * shape.radius(), within(1e-12));
            }
        }
    }

    /** The box's diagonal is 5000. */
    @ParameterizedTest
    @CsvSource({"0,true", "4e-6,true", "6e-6,false"})
    void aDentOfABillionthOfTheSizeIsForgiven(double dent, boolean convex) {
        var ring = Points.of(4000, 3000, 1000, 3000 - dent, 0, 3000, 0, 0, 4000, 0);
        assertThat(PreparedShape.of(new Polygon(ring, List.of())).isNearlyConvex())
                .isEqualTo(convex);
    }
}
