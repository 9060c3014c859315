package dev.hitbox.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Small overlap requests under wrk, in turns with an empty endpoint of the same server that is sent the same bytes. */
final class SmallRequests {
    private static final int WARM_UP_TURNS = 10;
    private static final int TURNS = 2 * Integer.getInteger("rounds", 5);

    private record Load(double perSecond, double p99Micros) {}

    private SmallRequests() {}

    static void print() {
        var empty = new ArrayList<Load>();
        var overlap = new ArrayList<Load>();
        for (int turn = 0; turn < WARM_UP_TURNS + TURNS; turn++) {
            empty.add(load("/bench/empty"));
            overlap.add(load("/v1/overlap"));
        }
        System.out.printf(
                "%n### small%n%nTwo boxes to /v1/overlap, from wrk with 8 connections on the same cores.%n%n");
        System.out.println("| | overlap | empty | ratio |");
        System.out.println("| --- | --: | --: | --: |");
        row("requests/s", median(overlap, Load::perSecond), median(empty, Load::perSecond));
        row("p99 in µs", median(overlap, Load::p99Micros), median(empty, Load::p99Micros));
    }

    private static void row(String name, double overlap, double empty) {
        System.out.printf(Locale.ROOT, "| %s | %,.0f | %,.0f | %.2f× |%n", name, overlap, empty, overlap / empty);
    }

    private static double median(List<Load> loads, ToDoubleFunction<Load> figure) {
        return loads.stream().skip(WARM_UP_TURNS).mapToDouble(figure).sorted().toArray()[TURNS / 2];
    }

    private static Load load(String path) {
        try {
            Process wrk = new ProcessBuilder(
                            "wrk", "-t1", "-c8", "-d2s", "-s", "src/bench/overlap.lua", Server.url(path))
                    .start();
            List<String> lines = new String(wrk.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
            String[] figures = lines.get(lines.size() - 1).split(" ", -1);
            if (!figures[2].equals("0")) {
                throw new IllegalStateException(figures[2] + " requests to " + path + " failed");
            }
            return new Load(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]));
        } catch (IOException e) {
            throw new UncheckedIOException("This benchmark needs wrk on the PATH", e);
        }
    }
}
