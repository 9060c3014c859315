package dev.hitbox.web;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Requests of a chosen weight, and a way to wait for their effect. */
final class Loads {
    static final String SMALL =
            "{\"a\":{\"type\":\"point\",\"x\":0,\"y\":0},\"b\":{\"type\":\"circle\",\"x\":0,\"y\":0,\"radius\":1}}";

    private Loads() {}

    static String apart(int shapes) {
        return "{\"shapes\":" + list(shapes, i -> circle(3 * i)) + "}";
    }

    static String stacked(int shapes) {
        return "{\"shapes\":" + list(shapes, i -> circle(0)) + "}";
    }

    /** A small body that asks for many seconds of work. */
    static String longRun() {
        return "{\"steps\":1000000,\"bounds\":{\"minX\":-2,\"minY\":-2,\"maxX\":1500,\"maxY\":9},\"bodies\":"
                + list(500, i -> "{\"shape\":" + circle(3 * i) + ",\"velocity\":[" + i % 3 + ",1]}") + "}";
    }

    static byte[] gzip(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(bytes)) {
            gzip.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    static void await(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
        while (!condition.call()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("The condition never came to hold");
            }
            Thread.sleep(10);
        }
    }

    private static String circle(int x) {
        return "{\"type\":\"circle\",\"x\":" + x + ",\"y\":0,\"radius\":1}";
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(",", "[", "]"));
    }
}
