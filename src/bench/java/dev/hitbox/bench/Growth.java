package dev.hitbox.bench;

import dev.hitbox.bench.Contender.Role;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.ShapeWriter;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How each route's time and memory grow when its whole request is ten times as large. */
final class Growth {
    private static final int SMALL = 20_000;

    private Growth() {}

    static void print() {
        System.out.printf(
                "%n### growth%n%nWhole requests of %,d and %,d shapes or bodies, with a question for every tenth"
                        + " shape. Memory is all that the JVM allocates meanwhile, in MB.%n%n",
                SMALL, 10 * SMALL);
        System.out.println("| route | small | large | time | small MB | large MB | memory |");
        System.out.println("| --- | --: | --: | --: | --: | --: | --: |");
        row("/v1/overlap/batch", n -> json(out -> batch(out, n)));
        row("/v1/pairs", n -> json(out -> scene(out, n)));
        row(
                "/v1/raycast",
                n -> questions(n, "rays", (out, random) -> {
                    out.vector("origin", random.place());
                    out.vector("direction", random.direction());
                }));
        row("/v1/nearest", n -> questions(n, "queries", Growth::ball));
        row(
                "/v1/move",
                n -> questions(n, "moves", (out, random) -> {
                    ball(out, random);
                    out.vector("delta", random.direction().times(3));
                }));
        row("/v1/simulation/step?solver=discrete", n -> json(out -> gas(out, n)));
        row("/v1/simulation/step?solver=continuous", n -> json(out -> gas(out, n)));
        row("/v1/import", Growth::table);
    }

    private static void row(String route, IntFunction<byte[]> request) {
        byte[] small = request.apply(SMALL);
        byte[] large = request.apply(10 * SMALL);
        List<Race.Time> times =
                Race.run(List.of(post(route, small), post(route, large))).times();
        double time = times.get(1).millis() / times.get(0).millis();
        double smallMegabytes = allocated(route, small);
        double largeMegabytes = allocated(route, large);
        double memory = largeMegabytes / smallMegabytes;
        System.out.printf(
                Locale.ROOT,
                "| `%s` | %,.1f | %,.1f | %.1f× | %,.0f | %,.0f | %.1f× |%n",
                route,
                times.get(0).millis(),
                times.get(1).millis(),
                time,
                smallMegabytes,
                largeMegabytes,
                memory);
    }

    /** The requests of a row have different answers, so there is nothing to compare; a refusal throws. */
    static Contender post(String route, byte[] body) {
        return new Contender(route, Role.SUBJECT, cutoff -> {
            Server.post(route, "application/octet-stream", body);
            return () -> "answered";
        });
    }

    private static double allocated(String route, byte[] body) {
        Map<Long, Long> before = allocatedByServerThreads();
        Server.post(route, "application/octet-stream", body);
        return allocatedByServerThreads().entrySet().stream()
                        .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
                        .sum()
                / 1e6;
    }

    /** By thread, since idle ones may end at any time and take their counts with them. */
    private static Map<Long, Long> allocatedByServerThreads() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        var bytes = new HashMap<Long, Long>();
        for (ThreadInfo thread : threads.dumpAllThreads(false, false, 0)) {
            if (!thread.getThreadName().equals(Thread.currentThread().getName())) {
                bytes.put(thread.getThreadId(), threads.getThreadAllocatedBytes(thread.getThreadId()));
            }
        }
        bytes.values().removeIf(count -> count < 0);
        return bytes;
    }

    static byte[] json(Consumer<JsonOut> members) {
        var bytes = new ByteArrayOutputStream();
        JsonOut.line(bytes, members);
        return bytes.toByteArray();
    }

    private static MixedShapes scene(JsonOut out, int n) {
        var random = new MixedShapes(n);
        shapes(out, "shapes", random.shapes(n));
        return random;
    }

    private static byte[] questions(int n, String name, BiConsumer<JsonOut, MixedShapes> question) {
        return json(out -> {
            MixedShapes random = scene(out, n);
            out.objects(name, IntStream.range(0, n / 10).boxed().toList(), i -> question.accept(out, random));
        });
    }

    private static void batch(JsonOut out, int n) {
        List<Shape> shapes = new MixedShapes(1).shapes(n);
        out.objects("pairs", IntStream.range(0, n / 2).boxed().toList(), i -> {
            shape(out, "a", shapes.get(2 * i));
            shape(out, "b", shapes.get(2 * i + 1));
        });
    }

    private static void ball(JsonOut out, MixedShapes random) {
        Vec at = random.place();
        shape(out, "shape", new Circle(at.x(), at.y(), 0.3));
    }

    private static void gas(JsonOut out, int n) {
        out.objects("bodies", StepSuites.gas(n), body -> {
            shape(out, "shape", body.shape().shape());
            out.vector("velocity", body.velocity());
        });
    }

    static void shape(JsonOut out, String name, Shape shape) {
        out.object(name, () -> ShapeWriter.write(out, TaggedShape.of(shape)));
    }

    static void shapes(JsonOut out, String name, List<Shape> shapes) {
        out.objects(name, shapes, shape -> ShapeWriter.write(out, TaggedShape.of(shape)));
    }

    private static byte[] table(int n) {
        var random = new MixedShapes(n);
        return IntStream.range(0, n)
                .mapToObj(i -> random.place())
                .map(at -> at.x() + "," + at.y() + ",0.5")
                .collect(Collectors.joining("\n", "x,y,radius\n", "\n"))
                .getBytes(StandardCharsets.UTF_8);
    }
}
