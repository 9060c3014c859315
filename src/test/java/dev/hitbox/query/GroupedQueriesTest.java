package dev.hitbox.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.query.Answers.Probe;
import dev.hitbox.query.RaycastQuery.Ray;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupedQueriesTest {
    /** No shape has the last. */
    private static final List<String> GROUPS = Arrays.asList(null, "a", "b", "c", "absent");

    private final Random random = new Random(1);

    /** The shapes lie on a coarse lattice, so that many of different groups coincide, and others make seams. */
    @Test
    void aQuestionWithAGroupIsAnsweredAsIfTheOtherGroupsWereNotThere() {
        int changed = 0;
        for (int round = 0; round < 300; round++) {
            List<TaggedShape> shapes = Stream.generate(this::shape).limit(60).toList();
            String group = GROUPS.get(round % GROUPS.size());
            List<TaggedShape> visible =
                    shapes.stream().map(shape -> asSeenBy(group, shape)).toList();
            var at = new Vec(random.nextInt(8) - 2, -1);
            Set<String> layers = round % 3 == 0 ? Set.of("L0") : Set.of();
            boolean all = round % 2 == 0;

            List<?> answers = ask(shapes, group, at, layers, all);
            assertThat(answers).isEqualTo(ask(visible, null, at, layers, all));
            changed += answers.equals(ask(shapes, null, at, layers, all)) ? 0 : 1;
        }
        assertThat(changed).isGreaterThan(150);
    }

    @Test
    void groupsOnTopOfEachOtherTakeLinearWork() {
        assertThat(workOfStack(3000)).isLessThan(15 * workOfStack(300));
    }

    private static long workOfStack(int groups) {
        List<TaggedShape> shapes = IntStream.range(0, groups)
                .mapToObj(i -> tagged(new Circle(0, 0, 1 + i * 1e-6), null, "g" + i))
                .toList();
        List<Ray> rays = shapes.stream()
                .map(shape -> new Ray(
                        new Vec(-5, 0), Vec.X, 99, Set.of(), shape.tags().group()))
                .toList();
        List<Probe> probes =
                shapes.stream().map(shape -> new Probe(shape, 2, 99, Set.of())).toList();
        Budget budget = Budget.standard();
        Answers.of(new RaycastQuery(Scenes.tagged(shapes), rays, true, Tolerance.ROUNDING), budget, new Warnings());
        Answers.nearest(Scenes.tagged(shapes), probes, budget, new Warnings());
        return budget.spent();
    }

    private TaggedShape shape() {
        int x = random.nextInt(4);
        int y = random.nextInt(3);
        return tagged(
                random.nextInt(4) == 0 ? new Circle(x, y, 0.5) : Aabb.ofSize(x, y, 1, 1),
                "L" + random.nextInt(2),
                GROUPS.get(random.nextInt(4)));
    }

    private static TaggedShape asSeenBy(String group, TaggedShape shape) {
        boolean hidden = group != null
                && shape.tags().group() != null
                && !group.equals(shape.tags().group());
        return tagged(hidden ? Compound.EMPTY : shape.shape(), shape.tags().layer(), null);
    }

    private static TaggedShape tagged(Shape shape, String layer, String group) {
        return new TaggedShape(shape, new Tags(null, layer, group, null));
    }

    private static List<?> ask(List<TaggedShape> shapes, String group, Vec at, Set<String> layers, boolean all) {
        var ray = new Ray(at, new Vec(1, 1), 99, layers, group);
        var probe = new Probe(tagged(new Point(at.x(), at.y()), null, group), all ? 4 : 1, 99, layers);
        return List.of(
                Answers.of(
                        new RaycastQuery(Scenes.tagged(shapes), List.of(ray), all, Tolerance.ROUNDING),
                        Budget.standard(),
                        new Warnings()),
                Answers.nearest(Scenes.tagged(shapes), List.of(probe), Budget.standard(), new Warnings()));
    }
}
