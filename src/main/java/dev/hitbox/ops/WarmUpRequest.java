package dev.hitbox.ops;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A request of the {@link WarmUp}. In the templates, X and Y stand for a place in a loosely filled square. */
public record WarmUpRequest(String route, String body) {
    private static final String BOX = "{'type':'aabb','x':X,'y':Y,'width':1.25,'height':0.75}";
    private static final String CIRCLE = "{'type':'circle','x':X,'y':Y,'radius':0.75}";
    private static final List<String> SHAPES = List.of(
            BOX,
            CIRCLE,
            "{'type':'obb','id':'crate','centerX':X,'centerY':Y,'width':2,'height':1,'angleDegrees':30}",
            "{'type':'capsule','x1':X,'y1':Y,'x2':X,'y2':2,'radius':0.25}",
            "{'type':'polygon','points':[[X,Y],[-1,-3],[-2,-2],[-3,-1]]}");
    private static final int SMALL_REQUESTS = 20;

    /** Every query route once, and the small requests that most callers send more often. */
    public static List<WarmUpRequest> round() {
        String scene = "'shapes':" + list(60, i -> SHAPES.get(i % SHAPES.size()));
        var round = new ArrayList<>(List.of(
                json("/v1/pairs", "'shapes':" + list(2000, i -> BOX)),
                new WarmUpRequest("/v1/pairs", "x,y,width,height\n" + join(2000, "\n", i -> "X,Y,1.25,0.75")),
                json("/v1/pairs", scene + ",'detail':'contacts'"),
                json("/v1/raycast", scene + ",'rays':" + list(30, i -> "{'origin':[Y,X],'direction':[1,2]}")),
                json("/v1/nearest", scene + ",'queries':" + list(30, i -> "{'shape':" + CIRCLE + "}")),
                json("/v1/move", scene + ",'moves':" + list(5, i -> "{'shape':" + BOX + ",'delta':[3,1]}")),
                json(
                        "/v1/simulation/step",
                        "'steps':5,'bodies':" + list(200, i -> "{'shape':" + CIRCLE + ",'velocity':[1,-2]}"))));
        for (int i = 0; i < SMALL_REQUESTS; i++) {
            round.add(json("/v1/overlap", place("'a':" + SHAPES.get(i % 2) + ",'b':" + SHAPES.get(i % 5), i)));
        }
        return round;
    }

    private static WarmUpRequest json(String route, String members) {
        return new WarmUpRequest(route, "{" + members.replace('\'', '"') + "}");
    }

    private static String list(int count, IntFunction<String> template) {
        return "[" + join(count, ",", template) + "]";
    }

    private static String join(int count, String separator, IntFunction<String> template) {
        return IntStream.range(0, count)
                .mapToObj(i -> place(template.apply(i), i))
                .collect(Collectors.joining(separator));
    }

    /** Steps of irrational length fill the square evenly. */
    private static String place(String template, int index) {
        return template.replaceAll("\\bX\\b", Double.toString(1 + index * Math.sqrt(200) % 80))
                .replaceAll("\\bY\\b", Double.toString(1 + index * Math.sqrt(300) % 80));
    }
}
