package dev.hitbox.io.svg.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.svg.canvas.Viewport.YAxis;
import java.awt.geom.Path2D;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompoundDrawingTest {
    private static final Extent EXTENT = new Extent().add(Aabb.ofSize(0, 0, 40, 10));

    @Test
    void partsThatShareAnEdgeAreOneOutlineWithOneName() {
        String svg = draw(Compound.of(List.of(Aabb.ofSize(0, 0, 10, 10), Aabb.ofSize(10, 0, 10, 10))), YAxis.DOWN);
        assertThat(svg)
                .containsOnlyOnce("<path")
                .containsOnlyOnce("M")
                .containsOnlyOnce("<title>")
                .containsOnlyOnce("<text");
    }

    @ParameterizedTest
    @EnumSource(YAxis.class)
    void theFillIsTheUnion(YAxis yAxis) {
        var frame = new Polygon(Points.of(0, 0, 0, 10, 10, 10, 10, 0), List.of(Points.of(2, 2, 2, 4, 4, 4, 4, 2)));
        var hook = new Polyline(Points.of(20, 0, 30, 0, 30, 10));
        Path2D path = path(draw(new Compound(List.of(frame, new Circle(10, 5, 4), hook), 5, 0, 0), yAxis));
        assertThat(List.of(new Vec(6, 1), new Vec(14, 5), new Vec(16, 5), new Vec(8, 3), new Vec(33, 2)))
                .map(viewport(yAxis)::point)
                .map(pixel -> path.contains(pixel.x(), pixel.y()))
                .containsExactly(true, true, true, false, false);
    }

    @Test
    void theEmptyShapeLeavesNoMarkAndTakesNoRoom() {
        assertThat(draw(Compound.EMPTY, YAxis.DOWN)).isEmpty();
        var parts = Compound.of(List.of(new Circle(100, 100, 1), Aabb.ofSize(100, 100, 5, 5)));
        assertThat(new Extent().add(Compound.EMPTY).add(parts).bounds()).isEqualTo(new Bounds(-1, -1, 5, 5));
    }

    private static Viewport viewport(YAxis yAxis) {
        return new Viewport(EXTENT, yAxis, Vec.ZERO, Viewport.PAGE_WIDTH);
    }

    private static String draw(Shape shape, YAxis yAxis) {
        var out = new SvgBuffer(Budget.standard());
        var panel = new Panel(out, viewport(yAxis));
        panel.shape(shape, Style.PLAIN, "name");
        panel.finish();
        return out.toString();
    }

    /** The path under the nonzero rule, with each arc replaced by its chord. */
    private static Path2D path(String svg) {
        assertThat(svg).contains("fill-rule:nonzero");
        var path = new Path2D.Double(Path2D.WIND_NON_ZERO);
        Pattern.compile("([MLA])(?:[\\d.]+ )*?([\\d.]+) ([\\d.]+)(?=[MLAz\"])")
                .matcher(svg)
                .results()
                .forEach(step -> {
                    double x = Double.parseDouble(step.group(2));
                    double y = Double.parseDouble(step.group(3));
                    if (step.group(1).equals("M")) {
                        path.moveTo(x, y);
                    } else {
                        path.lineTo(x, y);
                    }
                });
        return path;
    }
}
