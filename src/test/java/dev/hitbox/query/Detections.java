package dev.hitbox.query;

import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded boxes and triangles on a coarse lattice, so that scores and IoUs tie, and plain answers about them by JTS. */
public final class Detections {
    private Detections() {}

    public static List<TaggedShape> of(int count, Random random) {
        var shapes = new ArrayList<TaggedShape>();
        while (shapes.size() < count) {
            int x = random.nextInt(4);
            int y = random.nextInt(3);
            Shape shape = switch (random.nextInt(12)) {
                case 0 -> Compound.EMPTY;
                case 1, 2, 3 -> new Polygon(Points.of(x, y, x + 4, y, x, y + 4), List.of());
                default -> Aabb.ofSize(x, y, 2 + random.nextInt(2), 2 + random.nextInt(2));
            };
            double score = random.nextInt(8) == 0 ? Tags.NO_SCORE : random.nextInt(4) - 1;
            shapes.add(new TaggedShape(
                    shape, new Tags(null, "L" + random.nextInt(2), "G" + random.nextInt(2), null, score)));
        }
        return shapes;
    }

    public static List<Integer> byScore(List<TaggedShape> shapes) {
        return IntStream.range(0, shapes.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> shapes.get(i).tags().hasScore()
                        ? 9 - shapes.get(i).tags().score()
                        : 99))
                .toList();
    }

    /** 0 unless they have the same layer and group. */
    public static double iou(TaggedShape a, TaggedShape b) {
        if (a.shape().isEmpty()
                || b.shape().isEmpty()
                || !a.tags().layer().equals(b.tags().layer())
                || !a.tags().group().equals(b.tags().group())) {
            return 0;
        }
        double shared = Jts.core(a.shape()).intersection(Jts.core(b.shape())).getArea();
        return shared / (a.shape().area() + b.shape().area() - shared);
    }
}
