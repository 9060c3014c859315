package dev.hitbox.io;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Violations;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The places where a request's files have two readings, each with the options that choose one. Reading goes on past
 * them, so that one refusal names all the options that are needed.
 */
public final class Ambiguities {
    /** An option in a remedy that would fail on the files of another list, which lack its columns. */
    private static final Pattern PER_LIST =
            Pattern.compile("(?<= )(?=(?:columns|geometryColumn|layerColumn|type|decimal)=|groupColumn=(?!group )\\S)");

    private static final Pattern REMEDY = Pattern.compile(" [a-z][\\w.]*=");

    /** For each list that has files, by their details, since the files of a folder are alike. */
    private final Map<String, Map<String, Violation>> byList = new LinkedHashMap<>();

    /** Those of the whole request, by their options. */
    private final Map<String, Violation> general = new LinkedHashMap<>();

    private Map<String, Violation> current = new LinkedHashMap<>();

    /** Notes a list that has files, and takes what is added next as that list's. */
    void beginList(String list) {
        current = byList.computeIfAbsent(list, unused -> new LinkedHashMap<>());
    }

    public void add(InputFile file, Violation ambiguity) {
        if (current.size() < Violations.MAX_COUNT) {
            current.putIfAbsent(ambiguity.detail(), ambiguity.inFile(file.name()));
        }
    }

    /** Adds one that has no place in its file. */
    public void add(InputFile file, String detail) {
        add(file, Violation.of(detail));
    }

    /** Adds the {@linkplain dev.hitbox.option.Option#fault fault} of an option that all the lists need. */
    public void add(InvalidInputException fault) {
        fault.violations().forEach(one -> general.putIfAbsent(String.valueOf(one.pointer()), one));
    }

    /** A name as it is typed in a query string. */
    public static String typed(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private boolean isEmpty() {
        return general.isEmpty() && byList.values().stream().allMatch(Map::isEmpty);
    }

    void throwIfAny() {
        if (!isEmpty()) {
            throw new InvalidInputException(asOne());
        }
    }

    /** The faults after any ambiguities, since the wrong reading may be their cause. One that an option mends joins them. */
    InvalidInputException before(InvalidInputException faults) {
        if (isEmpty()) {
            return faults;
        }
        List<Violation> rest = faults.violations();
        if (REMEDY.matcher(rest.get(0).detail()).find()) {
            general.put("", rest.get(0));
            rest = rest.subList(1, rest.size());
        }
        return new InvalidInputException(Stream.concat(Stream.of(asOne()), rest.stream())
                .limit(Violations.MAX_COUNT)
                .toList());
    }

    /** A remedy names its list, unless all the lists need it. */
    private Violation asOne() {
        var found = new ArrayList<Violation>();
        byList.forEach((list, ambiguities) -> ambiguities.forEach((detail, at) -> {
            boolean isShared = byList.values().stream().allMatch(other -> other.containsKey(detail));
            found.add(isShared ? at : at.saying(PER_LIST.matcher(detail).replaceAll(list + ".")));
        }));
        found.addAll(general.values());

        String all = found.stream().map(Violation::describe).collect(Collectors.joining(" "));
        return found.size() == 1
                ? found.get(0)
                : Violation.of(all + " Give each option once, with commas between its values.");
    }
}
