package dev.hitbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How time grows on scenes whose boxes nearly all overlap, where a plain broad phase is quadratic. */
final class DegenerateScenes {
    private static final int SMALL = 4_000;
    private static final int LAYERS = 23;

    private DegenerateScenes() {}

    static void print() {
        System.out.printf("%n### degenerate%n%nWhole requests of %,d and %,d shapes.%n%n", SMALL, 10 * SMALL);
        System.out.println("| scene | small | large | time |");
        System.out.println("| --- | --: | --: | --: |");
        row("a heap of circles in a layer that does not meet itself", "/v1/pairs", DegenerateScenes::layers);
        row("long parallel diagonals", "/v1/pairs", DegenerateScenes::diagonals);
        row("rays among them", "/v1/raycast", DegenerateScenes::rays);
        row("nearest among coinciding points", "/v1/nearest", DegenerateScenes::coinciding);
    }

    private static String layers(int n) {
        String heap =
                join(n, i -> "{'type':'circle','x':%d,'y':%d,'radius':2,'layer':'dust'}".formatted(i % 19, i % 17));
        String others = join(LAYERS, k -> "{'type':'point','x':99,'y':%d,'layer':'l%d'}".formatted(k, k));
        return "'shapes':[%s,%s],'layerPairs':[%s]".formatted(heap, others, join(LAYERS, k -> "['dust','l" + k + "']"));
    }

    private static String diagonals(int n) {
        return "'shapes':[%s]"
                .formatted(
                        join(n, i -> "{'type':'segment','x1':%d,'y1':0,'x2':%d,'y2':10000}".formatted(i, i + 10_000)));
    }

    private static String rays(int n) {
        return diagonals(n)
                + ",'rays':[%s]"
                        .formatted(join(
                                n / 10, i -> "{'origin':[%d.5,5000],'direction':[1,0]}".formatted(5_000 + 10 * i)));
    }

    private static String coinciding(int n) {
        return "'shapes':[%s],'queries':[%s]"
                .formatted(
                        join(n, i -> "{'type':'point','x':%d,'y':0}".formatted(i % 5)),
                        join(n / 10, i -> "{'shape':{'type':'point','x':%s,'y':1}}".formatted(i % 47 / 10.0)));
    }

    private static void row(String name, String route, IntFunction<String> members) {
        List<Race.Time> times = Race.run(IntStream.of(SMALL, 10 * SMALL)
                        .mapToObj(n -> "{" + members.apply(n).replace('\'', '"') + "}")
                        .map(json -> Growth.post(route, json.getBytes(UTF_8)))
                        .toList())
                .times();
        double small = times.get(0).millis();
        double large = times.get(1).millis();
        System.out.printf(Locale.ROOT, "| %s | %,.1f | %,.1f | %.1f× |%n", name, small, large, large / small);
    }

    private static String join(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
    }
}
