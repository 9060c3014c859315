package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;
import static dev.hitbox.io.svg.canvas.Captions.number;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.OverlapQuery.ShapePair;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.query.move.MoveQuery.Result;
import dev.hitbox.query.nearest.NearestAnswer;
import dev.hitbox.query.nearest.NearestQuery;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.scene.Scene;
import dev.hitbox.value.Names;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The still pictures that show a query's shapes, and mark its answer on them. */
public final class Pictures {
    private Pictures() {}

    /** Two shapes and their contact. */
    public static Picture overlap(OverlapQuery query, List<Contact> contacts, RenderContext context) {
        ShapePair pair = query.pairs().get(0);
        Contact contact = contacts.get(0);
        Shape a = pair.a().shape();
        Shape b = pair.b().shape();
        Vec push = contact.normal().times(contact.depth());
        boolean onEarth = query.coordinates() == CoordinateSystem.LONLAT;
        Shape separated = b.translated(
                onEarth ? Earth.inDegrees(push, Earth.scale(contact.pointB().y())) : push);
        Extent extent = new Extent().in(query.coordinates()).add(a).add(b).add(separated);
        return pageOf(contact).draw(context, extent, panel -> {
            if (contact.relation() == Relation.OVERLAPPING) {
                panel.shape(separated, Style.GHOST);
            }
            panel.shape(a, Style.hitIf(contact.collides()), Captions.name(pair.a(), "a"));
            panel.shape(b, Style.hitIf(contact.collides()), Captions.name(pair.b(), "b"));
            panel.contact(contact);
        });
    }

    private static Page pageOf(Contact contact) {
        String title = (contact.collides() ? "Collision: " : "No collision: ") + Names.label(contact.relation());
        String normal = "normal (" + number(contact.normal().x()) + ", "
                + number(contact.normal().y()) + ")";
        return switch (contact.relation()) {
            case SEPARATE ->
                new Page(title, "distance " + number(contact.distance()) + " · " + normal, "Dots: the nearest points.");
            case TOUCHING -> new Page(title, normal, "Dot: where they touch. Arrow: the normal.");
            case OVERLAPPING ->
                new Page(
                        title,
                        "depth " + number(contact.depth()) + " · " + normal + " · area " + number(contact.area())
                                + " · IoU " + number(contact.iou()),
                        "Hatched: colliding. Dots: the contact points. Arrow: the normal."
                                + " Dotted: the second shape, pushed clear.");
        };
    }

    /** A scene with its kept shapes in bold and their duplicates dotted. */
    public static Picture suppress(SuppressQuery query, Suppression result, RenderContext context) {
        Scene shapes = query.shapes();
        long kept = result.kept().count();
        var page = new Page(
                count(kept, "shape") + " kept, " + count(shapes.size() - kept, "duplicate") + " suppressed",
                count(shapes.size(), "shape") + " · IoU of at least " + number(query.minIou()),
                "Bold: kept. Dotted: suppressed.");
        IntFunction<Style> style = i -> result.isKept(i) ? Style.PROBE : Style.GHOST;
        return page.draw(context, new Extent().add(shapes), panel -> panel.scene(shapes, style));
    }

    /** A scene, its rays and their hits. */
    public static Picture raycast(RaycastQuery query, List<List<RaycastQuery.Hit>> results, RenderContext context) {
        var extent = new Extent().add(query.shapes());
        query.rays().forEach(ray -> extent.add(ray.origin()));
        var hitShapes = new BitSet();
        results.forEach(hits -> hits.forEach(hit -> hitShapes.set(hit.index())));
        var page = new Page(
                count(results.stream().mapToLong(List::size).sum(), "hit"),
                count(results.size(), "ray") + " · " + count(query.shapes().size(), "shape"),
                "Hatched: hit. Dots and short arrows: hits, with their distances and normals. Dotted: a ray that goes on.");
        return page.draw(context, extent, panel -> {
            panel.scene(query.shapes(), i -> Style.hitIf(hitShapes.get(i)));
            for (int i = 0; i < results.size(); i++) {
                drawRay(panel, query.rays().get(i), results.get(i), query.all());
            }
        });
    }

    private static void drawRay(Panel panel, Ray ray, List<RaycastQuery.Hit> hits, boolean allHits) {
        if (hits.isEmpty() || allHits) {
            panel.ray(ray.origin(), ray.direction(), ray.maxDistance(), "miss");
        }
        if (!hits.isEmpty()) {
            panel.line(ray.origin(), hits.get(hits.size() - 1).where().point(), "ray");
        }
        panel.line(ray.origin(), ray.origin(), "ray origin");
        for (var hit : hits) {
            panel.normal(hit.where().point(), hit.where().normal());
            panel.distanceLabel(ray.origin(), hit.where().point(), hit.where().distance());
        }
    }

    /** A scene, with the gaps from each query's shape to its neighbours. */
    public static Picture nearest(NearestQuery query, NearestAnswer answer, RenderContext context) {
        var found = new BitSet();
        IntStream.range(0, answer.pairs().size())
                .forEach(row -> found.set(Pair.second(answer.pairs().get(row))));
        var page = new Page(
                count(answer.pairs().size(), "neighbour"),
                count(query.queries().size(), "query", "queries") + " · "
                        + count(query.shapes().size(), "shape"),
                "Bold: a query's shape. Hatched: its neighbours. Dotted: the gaps.");
        return page.draw(context, new Extent().add(query.shapes()).add(query.queries()), panel -> {
            panel.scene(query.shapes(), i -> Style.hitIf(found.get(i)));
            for (int i = 0; i < query.queries().size(); i++) {
                TaggedShape probe = query.queries().get(i);
                panel.shape(probe.shape(), Style.PROBE, Captions.name(probe, "query " + i));
                answer.hits(i).forEach(hit -> panel.gap(hit.pointA(), hit.pointB(), hit.distance()));
            }
        });
    }

    /** Shapes after they were moved apart, each with the place that it came from. */
    public static Picture separate(SeparateQuery query, SeparateQuery.Answer answer, RenderContext context) {
        List<Vec> deltas = answer.deltas();
        int[] moved = IntStream.range(0, deltas.size())
                .filter(i -> !deltas.get(i).isZero())
                .toArray();
        Shape room = query.bounds() == null ? Compound.EMPTY : Aabb.of(query.bounds());
        var extent = new Extent().add(query.shapes()).add(query.obstacles()).add(room);
        answer.shapes().forEach(shape -> extent.add(shape.shape()));
        double farthest = deltas.stream().mapToDouble(Vec::length).max().orElse(0);
        var page = new Page(
                answer.separated() ? "Separated" : count(answer.remaining(), "pair") + " left in conflict",
                count(moved.length, "shape") + " moved, by at most " + number(farthest),
                "Bold: moved. Dotted: where it was.");
        return page.draw(context, extent, panel -> {
            panel.shape(room, Style.WALLS);
            query.obstacles().forEach(obstacle -> panel.shape(obstacle.shape(), Style.FIXED));
            for (int i : moved) {
                Vec centre = query.shapes().bounds(i).center();
                panel.shape(query.shapes().shape(i), Style.GHOST);
                panel.line(centre, centre.plus(deltas.get(i)), "path");
            }
            for (int i = 0; i < deltas.size(); i++) {
                TaggedShape shape = answer.shapes().get(i);
                panel.shape(
                        shape.shape(),
                        deltas.get(i).isZero() ? Style.PLAIN : Style.PROBE,
                        Captions.name(shape, "#" + i));
            }
        });
    }

    /** A scene, with each mover's path through it. */
    public static Picture move(MoveQuery query, List<Result> results, RenderContext context) {
        var extent = new Extent().add(query.shapes());
        var hitShapes = new BitSet();
        for (int i = 0; i < results.size(); i++) {
            Result result = results.get(i);
            Shape start = query.moves().get(i).shape().shape();
            extent.add(start).add(result.shape().shape());
            result.path().forEach(offset -> extent.add(start.bounds().center().plus(offset)));
            result.hits().forEach(hit -> extent.add(start.translated(hit.travelled())));
            result.hits().forEach(hit -> hitShapes.set(hit.index()));
            result.crossed().forEach(hit -> hitShapes.set(hit.index()));
            result.startedInside().forEach(hitShapes::set);
        }
        var page = new Page(
                titleOf(results),
                count(results.size(), "move") + " · " + count(query.shapes().size(), "shape"),
                "Bold: where a mover ends. Dotted: where it was, and the move it asked for. Hatched: in its way.");
        return page.draw(context, extent, panel -> {
            panel.scene(query.shapes(), i -> Style.hitIf(hitShapes.get(i)));
            for (int i = 0; i < results.size(); i++) {
                drawMove(panel, query.moves().get(i), results.get(i), i);
            }
        });
    }

    private static String titleOf(List<Result> results) {
        long crossed =
                results.stream().mapToLong(result -> result.crossed().size()).sum();
        long grounded =
                results.stream().filter(result -> result.groundNormal() != null).count();
        long stuck = results.stream().filter(Result::stuck).count();
        return count(results.stream().mapToLong(result -> result.hits().size()).sum(), "hit")
                + (crossed == 0 ? "" : ", " + count(crossed, "trigger") + " crossed")
                + (grounded == 0 ? "" : ", " + count(grounded, "mover") + " on the ground")
                + (stuck == 0 ? "" : ", " + count(stuck, "mover") + " stuck");
    }

    private static void drawMove(Panel panel, Move move, Result result, int index) {
        Shape start = move.shape().shape();
        Vec centre = start.bounds().center();
        panel.shape(start, Style.GHOST);
        panel.ray(centre, move.delta(), move.delta().length(), "miss");
        result.hits().forEach(hit -> panel.shape(start.translated(hit.travelled()), Style.GHOST));
        Vec reached = centre;
        for (Vec offset : result.path()) {
            panel.line(reached, centre.plus(offset), "path");
            reached = centre.plus(offset);
        }
        Style style = result.stuck() ? Style.PROBE_HIT : Style.PROBE;
        panel.shape(result.shape().shape(), style, Captions.name(move.shape(), "mover " + index));
        result.hits().forEach(hit -> panel.normal(hit.point(), hit.normal()));
        result.crossed().forEach(hit -> panel.dot(hit.point()));
    }
}
