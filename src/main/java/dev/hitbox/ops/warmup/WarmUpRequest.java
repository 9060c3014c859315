package dev.hitbox.ops.warmup;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.NamedScene;
import dev.hitbox.scene.Scene;
import dev.hitbox.value.Names;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/** A request of the {@link WarmUp}. In the templates, $N is the index, and $X and $Y a place in a square. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record WarmUpRequest(String route, byte[] body) {
    private static final String BOX = "{'type':'aabb','x':$X,'y':$Y,'width':1.25,'height':0.75}";
    private static final String POINT = "{'type':'point','x':$X,'y':$Y}";
    private static final String CIRCLE = "{'type':'circle','x':$X,'y':$Y,'radius':0.75}";
    private static final List<String> SHAPES = List.of(
            BOX,
            CIRCLE,
            "{'type':'obb','id':'crate','centerX':$X,'centerY':$Y,'width':2,'height':1,'angleDegrees':30}",
            "{'type':'capsule','x1':$X,'y1':$Y,'x2':$X,'y2':2,'radius':0.25}",
            "{'type':'polygon','points':[[$X,$Y],[-1,-3],[-2,-2],[-3,-1]]}");
    private static final String STACKED_BOX = "{'type':'aabb','x':0,'y':$N,'width':2,'height':1.125}";
    private static final String MOVER = "{'shape':{'type':'aabb','x':0,'y':0,'width':4,'height':2},"
            + "'path':[{'time':0,'x':$X,'y':$Y},{'time':1,'x':$Y,'y':$X,'angleDegrees':45}]}";
    private static final String FEATURE = "{'type':'Feature','properties':{'name':'plot'},"
            + "'geometry':{'type':'Polygon','coordinates':[[[$X,$Y],[-1,-3],[-3,-1],[$X,$Y]]]}}";
    private static final int SMALL_REQUESTS = 20;
    private static final int POINTS_IN_TABLE = 8000;

    /** The commonest first, since the time may run out, and small requests more often than the others. */
    public static List<WarmUpRequest> round() {
        var round = new ArrayList<WarmUpRequest>();
        for (int i = 0; i < SMALL_REQUESTS; i++) {
            round.add(json("/v1/overlap", place("'a':" + SHAPES.get(i % 2) + ",'b':" + SHAPES.get(i % 5), i)));
        }
        String scene = "'shapes':" + list(60, i -> SHAPES.get(i % SHAPES.size()));
        String balls = "'steps':5,'bodies':" + list(200, i -> "{'shape':" + CIRCLE + ",'velocity':[1,-2]}");
        String crates =
                "'solver':'rigid','steps':5,'gravity':[0,9],'bodies':" + list(12, i -> "{'shape':" + STACKED_BOX + "}");
        String sites = "'shapes':" + list(200, i -> POINT);
        String neighbours = sites + ",'queries':" + list(200, i -> "{'shape':{'type':'point','x':$Y,'y':$X}}");
        round.addAll(List.of(
                json("/v1/pairs", "'shapes':" + list(2000, i -> BOX)),
                json("/v1/pairs", scene + ",'detail':'contacts'"),
                json("/v1/raycast", scene + ",'rays':" + list(30, i -> "{'origin':[$Y,$X],'direction':[1,2]}")),
                json("/v1/nearest", scene + ",'queries':" + list(30, i -> "{'shape':" + CIRCLE + "}")),
                json("/v1/nearest?format=csv", neighbours),
                json("/v1/nearest?format=csv&coordinates=lonlat", neighbours),
                json("/v1/pairs?format=csv", sites + ",'against':" + list(20, i -> SHAPES.get(4))),
                json("/v1/move", scene + ",'moves':" + list(5, i -> "{'shape':" + BOX + ",'delta':[3,1]}")),
                json("/v1/simulation/step", balls),
                json("/v1/simulation/step", "'solver':'discrete'," + balls),
                json("/v1/simulation/step", crates),
                json("/v1/suppress", "'minIou':0.1,'shapes':" + list(200, i -> BOX)),
                json("/v1/pairs", "'match':'greedy','shapes':%1$s,'against':%1$s".formatted(list(100, i -> BOX))),
                json("/v1/paths", "'movers':" + list(10, i -> MOVER)),
                json("/v1/separate", "'shapes':" + list(8, i -> STACKED_BOX)),
                json(
                        "/v1/overlap",
                        place(
                                "'a':{'type':'compound','parts':[%s,%s]},'b':%s".formatted(BOX, SHAPES.get(2), CIRCLE),
                                0)),
                json("/v1/import", "'type':'FeatureCollection','features':" + list(20, i -> FEATURE))));
        round.addAll(files());
        return round;
    }

    /** Long tables of points in a scene, and the short ones and single points that a request's setup needs to be compiled. */
    static List<WarmUpRequest> pointsIn(NamedScene scene) {
        Scene shapes = scene.shapes();
        // Callers leave the option out where they can, and their points are then surveyed, which is code to compile
        // too.
        String route = "/v1/pairs?against=" + scene.name()
                + (shapes.dependsOnCoordinates() ? "&coordinates=" + Names.label(shapes.coordinates()) : "");
        List<Bounds> some = new Random(1)
                .ints(POINTS_IN_TABLE, 0, shapes.size())
                .mapToObj(row -> shapes.isEmpty(row) ? Bounds.at(Vec.ZERO) : shapes.bounds(row))
                .toList();
        var tables = new WarmUpTables();
        var round = new ArrayList<>(List.of(new WarmUpRequest(route + "&format=csv", tables.points(some))));
        for (Bounds box : some.subList(0, 3)) {
            String point = "[{\"type\":\"point\",\"x\":%s,\"y\":%s}]"
                    .formatted(box.center().x(), box.center().y());
            round.add(new WarmUpRequest(route, point.getBytes(StandardCharsets.UTF_8)));
            round.add(new WarmUpRequest(route + "&format=csv", tables.points(List.of(box, box))));
        }
        return round;
    }

    private static List<WarmUpRequest> files() {
        var tables = new WarmUpTables();
        byte[] outlines = tables.outlines();
        return List.of(
                new WarmUpRequest("/v1/pairs?touching=include&format=csv", outlines),
                new WarmUpRequest("/v1/pairs?fields=iou", outlines),
                new WarmUpRequest(
                        "/v1/pairs?groupColumn=group&minIou=0.2&fields=iou&format=csv", tables.groupedBoxes()),
                new WarmUpRequest("/v1/pairs?format=arrow", tables.arrowBoxes()));
    }

    private static WarmUpRequest json(String route, String members) {
        return new WarmUpRequest(route, ("{" + members.replace('\'', '"') + "}").getBytes(StandardCharsets.UTF_8));
    }

    private static String list(int count, IntFunction<String> template) {
        var list = new StringJoiner(",", "[", "]");
        for (int i = 0; i < count; i++) {
            list.add(place(template.apply(i), i));
        }
        return list.toString();
    }

    /** Steps of irrational length fill the square evenly. */
    private static String place(String template, int index) {
        return template.replace("$N", Integer.toString(index))
                .replace("$X", Double.toString(1 + index * Math.sqrt(200) % 80))
                .replace("$Y", Double.toString(1 + index * Math.sqrt(300) % 80));
    }
}
