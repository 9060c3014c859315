package dev.hitbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hitbox.bench.Contender.Role;
import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** A whole pairs request over loopback, from its first byte sent to its last received, beside {@link PlainController}. */
final class RequestSuites {
    private static final String JSON = "application/json";
    private static final int WARM_UP_REQUESTS = 15;

    private RequestSuites() {}

    static Suite json() {
        return suite("json", "as JSON");
    }

    static Suite csv() {
        return suite("csv", "as CSV to Hitbox and as JSON to the plain service");
    }

    private static Suite suite(String format, String how) {
        return new Suite(
                format,
                "A whole request of the uniform scene's 100,000 boxes, " + how + ". The plain service is Spring,"
                        + " databind and JTS's HPRtree.",
                List.of(
                        new Suite.Row("17 digits", () -> contenders(format, number -> number)),
                        new Suite.Row(
                                "3 decimals", () -> contenders(format, number -> Math.rint(1000 * number) / 1000))));
    }

    private static List<Contender> contenders(String format, DoubleUnaryOperator rounding) {
        Boxes boxes = Scenes.USUAL.get(0).ofSize().apply(100_000);
        String object = "{\"type\":\"aabb\",\"x\":%s,\"y\":%s,\"width\":%s,\"height\":%s}";
        byte[] json = ("{\"shapes\":[" + rows(boxes, object, ",", rounding) + "]}").getBytes(UTF_8);
        byte[] csv = ("x,y,width,height\n" + rows(boxes, "%s,%s,%s,%s", "\n", rounding)).getBytes(UTF_8);
        // JTS counts boxes that touch, and compares literally.
        String route = "/v1/pairs?touching=include&tolerance=0";
        byte[] body = format.equals("csv") ? csv : json;
        String type = format.equals("csv") ? "text/csv" : JSON;
        String wire = "/bench/wire?answer=" + Server.post(route, type, body).length;
        return List.of(
                post("Hitbox", Role.SUBJECT, route, type, body),
                post("HTTP alone", Role.FLOOR, wire, type, body),
                format.equals("csv") ? Floors.csv(csv) : Floors.json(json),
                post("plain service", Role.PEER, "/bench/pairs", JSON, json));
    }

    private static String rows(Boxes boxes, String row, String separator, DoubleUnaryOperator rounding) {
        return IntStream.range(0, boxes.size())
                .mapToObj(boxes::get)
                .map((Bounds box) -> row.formatted(
                        rounding.applyAsDouble(box.minX()),
                        rounding.applyAsDouble(box.minY()),
                        rounding.applyAsDouble(box.width()),
                        rounding.applyAsDouble(box.height())))
                .collect(Collectors.joining(separator));
    }

    private static Contender post(String name, Role role, String path, String type, byte[] body) {
        // The server's code is far more than a race's own warm-up gets compiled.
        IntStream.range(0, WARM_UP_REQUESTS).forEach(i -> Server.post(path, type, body));
        return new Contender(name, role, cutoff -> {
            byte[] answer = Server.post(path, type, body);
            return () -> digest(answer);
        });
    }

    private static String digest(byte[] answer) {
        var pairs = new PairList(Budget.standard());
        JsonMapper.shared()
                .readTree(answer)
                .get("pairs")
                .forEach(pair -> pairs.add(
                        Pair.of(pair.get("a").intValue(), pair.get("b").intValue())));
        return new PairAnswer(pairs).digest();
    }
}
