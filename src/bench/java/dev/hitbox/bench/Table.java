package dev.hitbox.bench;

import java.io.PrintStream;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints a suite's results as Markdown, each row as soon as it is known. */
final class Table {
    private final Suite suite;
    private final PrintStream out;
    private boolean begun;

    Table(Suite suite, PrintStream out) {
        this.suite = suite;
        this.out = out;
    }

    void print(String row, Race.Result result) {
        List<Race.Time> times = result.times();
        if (!begun) {
            begun = true;
            out.printf("%n### %s%n%n%s%n%n", suite.name(), suite.description());
            line("input", "answer", join(times, time -> time.contender().name()), "ratio");
            line("---", "---", join(times, time -> "--:"), "--:");
        }
        Race.Time peer = best(times, Contender.Role.PEER);
        double ratio = peer.millis() / best(times, Contender.Role.SUBJECT).millis();
        String shown = String.format(Locale.ROOT, "%s%.2f×", peer.finished() ? "" : "over ", ratio);
        line(row, result.digest(), join(times, Table::millis), shown);
    }

    private static Race.Time best(List<Race.Time> times, Contender.Role role) {
        return times.stream()
                .filter(time -> time.contender().role() == role)
                .min(Comparator.comparingDouble(Race.Time::millis))
                .orElseThrow();
    }

    private static String millis(Race.Time time) {
        return String.format(Locale.ROOT, time.finished() ? "%,.1f" : "given up at %,.0f", time.millis());
    }

    private static String join(List<Race.Time> times, Function<Race.Time, String> cell) {
        return times.stream().map(cell).collect(Collectors.joining(" | "));
    }

    private void line(String... cells) {
        out.println("| " + String.join(" | ", cells) + " |");
    }
}
