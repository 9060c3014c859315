package dev.hitbox.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
    private static final Points SQUARE = Points.of(0, 0, 9, 0, 9, 9, 0, 9);

    @ParameterizedTest
    @CsvSource({"0,1,0", "90,0,1", "180,-1,0", "-90,0,-1", "450,0,1", "-720,1,0", "900000000000090,0,1"})
    void rightAnglesAreExact(double degrees, double x, double y) {
        assertThat(Vec.atDegrees(degrees).minus(new Vec(x, y)).length()).isZero();
    }

    @Test
    void otherAnglesTurnXTowardY() {
        for (int degrees = -400; degrees < 400; degrees += 7) {
            var expected = new Vec(Math.cos(Math.toRadians(degrees)), Math.sin(Math.toRadians(degrees)));
            assertThat(Vec.atDegrees(degrees).minus(expected).length()).isLessThan(1e-14);
        }
    }

    @Test
    void theTiniestVectorsHaveALengthAndADirection() {
        assertThat(new Vec(3e-200, 4e-200).length()).isCloseTo(5e-200, within(1e-215));
        assertThat(new Vec(Double.MIN_VALUE, Double.MIN_VALUE).unit().length()).isCloseTo(1, within(1e-15));
    }

    @Test
    void aTurnedBoxHasItsCornersWhereTheAnglePutsThem() {
        assertThat(new Obb(10, 20, 4, 2, 90).bounds()).isEqualTo(new Bounds(9, 18, 11, 22));
        assertThat(new Obb(0, 0, 4, 0, 90).vertices().size()).isEqualTo(2);
        assertThat(new Obb(0, 0, 0, 4, 90).bounds().width()).isEqualTo(4);
        assertThat(new Obb(0, 0, 0, 4, 90).hasArea()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"0,4,false,2", "4,0,false,2", "4,4,true,4"})
    void aFlatBoxIsASegment(double width, double height, boolean hasArea, int vertices) {
        for (Shape box : List.of(Aabb.ofSize(1, 2, width, height), new Obb(1, 2, width, height, 30))) {
            assertThat(box.hasArea()).isEqualTo(hasArea);
            assertThat(box.vertexCount()).isEqualTo(box.vertices().size()).isEqualTo(vertices);
        }
    }

    @Test
    void pointsAreEqualByValue() {
        assertThat(Points.of(SQUARE.toList()))
                .isEqualTo(SQUARE)
                .hasSameHashCodeAs(SQUARE)
                .isNotEqualTo(SQUARE.translated(Vec.X));
    }

    @Test
    void theHeapEstimateCoversEveryTextAndVertex() {
        String text = "é€".repeat(500);
        long bare = TaggedShape.of(new Polygon(SQUARE, List.of())).bytes();
        var tagged = new TaggedShape(new Polygon(SQUARE, List.of()), new Tags(text, text, text, text));
        assertThat(tagged.bytes() - bare).isGreaterThan(4L * text.length() * Character.BYTES);
        var holed = TaggedShape.of(new Polygon(SQUARE, List.of(Points.of(1, 1, 2, 1, 2, 2))));
        assertThat(holed.bytes() - bare).isGreaterThan(6L * Double.BYTES);
    }

    @Test
    void areasBoundsAndTranslationsAgreeWithJts() {
        var shapes = new RandomShapes(1, false);
        for (int i = 0; i < 300; i++) {
            Shape shape = shapes.any();
            Vec by = shapes.offset(100);
            Shape moved = shape.translated(by);
            var region = Jts.region(moved);
            var envelope = region.getEnvelopeInternal();
            assertThat(shape.area()).isCloseTo(region.getArea(), within(1e-3));
            Bounds bounds = shape.bounds().translated(by);
            assertThat(new double[] {bounds.minX(), bounds.minY(), bounds.maxX(), bounds.maxY()})
                    .containsExactly(
                            new double[] {envelope.getMinX(), envelope.getMinY(), envelope.getMaxX(), envelope.getMaxY()
                            },
                            within(1e-4));
            assertThat(moved.anchor()).isEqualTo(shape.anchor().plus(by));
        }
    }
}
