package dev.hitbox.bench;

import java.util.List;
import java.util.stream.Stream;

/** Runs the suites and prints a Markdown table for each. A new benchmark is one more {@link Suite} in the list. */
public final class Benchmarks {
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
                RequestSuites.csv());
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
        boolean growth = List.of("growth").containsAll(filter);
        boolean small = List.of("small").containsAll(filter);
        if (!growth
                && !small
                && suites.stream().allMatch(suite -> rows(suite, filter).isEmpty())) {
            throw new IllegalArgumentException("No row has all of the words " + filter + ". The suites are "
                    + suites.stream().map(Suite::name).toList() + ", growth and small.");
        }
        suites.forEach(suite -> run(suite, rows(suite, filter)));
        if (growth) {
            Growth.print();
        }
        if (small) {
            SmallRequests.print();
        }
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
