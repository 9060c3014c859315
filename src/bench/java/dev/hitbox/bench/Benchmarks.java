package dev.hitbox.bench;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the suites and prints a Markdown table for each. A new benchmark is one more {@link Suite} in the list. */
public final class Benchmarks {
    /** Tables that are not a race against a peer. */
    private static final List<Map.Entry<String, Runnable>> REPORTS = List.of(
            Map.entry("polygons", LargePolygons::print),
            Map.entry("paths", Fleets::print),
            Map.entry("growth", Growth::print),
            Map.entry("degenerate", DegenerateScenes::print),
            Map.entry("small", SmallRequests::print));

    private Benchmarks() {}

    public static void main(String[] args) {
        List<List<String>> filters = Stream.of(String.join(" ", args).split("\\+", -1))
                .map(Benchmarks::words)
                .toList();
        List<Suite> suites = List.of(
                PairSuites.oneThread(),
                PairSuites.twoThreads(),
                PairSuites.awkward(),
                ShapeSuites.pairs(),
                ShapeSuites.rays(),
                StepSuites.discrete(),
                StepSuites.continuous(),
                RequestSuites.json(),
                RequestSuites.csv(),
                FileSuites.besideJts(),
                FileSuites.arrow());
        System.out.printf(
                "Java %s, %d cores, %d MB of heap. Times are medians in milliseconds.%n",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                Runtime.getRuntime().maxMemory() >> 20);
        try {
            filters.forEach(filter -> run(suites, filter));
        } finally {
            Server.stop();
        }
    }

    private static void run(List<Suite> suites, List<String> filter) {
        List<Runnable> reports = REPORTS.stream()
                .filter(report -> List.of(report.getKey()).containsAll(filter))
                .map(Map.Entry::getValue)
                .toList();
        if (reports.isEmpty()
                && suites.stream().allMatch(suite -> rows(suite, filter).isEmpty())) {
            throw new IllegalArgumentException("No row has all of the words " + filter + ". The suites are "
                    + Stream.concat(
                                    suites.stream().map(Suite::name),
                                    REPORTS.stream().map(Map.Entry::getKey))
                            .toList());
        }
        suites.forEach(suite -> run(suite, rows(suite, filter)));
        reports.forEach(Runnable::run);
    }

    private static void run(Suite suite, List<Suite.Row> rows) {
        var table = new Table(suite, System.out);
        for (Suite.Row row : rows) {
            table.print(row.name(), Race.run(row.contenders().get()));
        }
    }

    private static List<Suite.Row> rows(Suite suite, List<String> filter) {
        return suite.rows().stream()
                .filter(row -> words(suite.name() + " " + row.name()).containsAll(filter))
                .toList();
    }

    private static List<String> words(String text) {
        return text.isBlank()
                ? List.of()
                : List.of(text.strip().replace(",", "").split(" +"));
    }
}
