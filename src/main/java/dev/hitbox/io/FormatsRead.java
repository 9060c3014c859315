package dev.hitbox.io;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Warnings;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.value.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The formats of the files that each list of a request was read from, and so the file options that had an effect. */
final class FormatsRead {
    /** The options that choose which shapes meet or come first, with the names that a shape's JSON has for the same. */
    private static final Map<Option<String>, String> DECISIVE = Map.of(
            FileOptions.GROUP_COLUMN,
            "group",
            FileOptions.LAYER_COLUMN,
            "layer",
            FileOptions.SCORE_COLUMN,
            "score",
            FileOptions.LAYERS,
            "");

    private final ShapeSourceRegistry sources;
    private final Options options;
    private final Set<String> parts;
    private final Map<String, Set<ShapeSource>> byList = new TreeMap<>();

    /** For a request whose files are sent under these names, in this order. */
    FormatsRead(ShapeSourceRegistry sources, Options options, Set<String> parts) {
        this.sources = sources;
        this.options = options;
        this.parts = parts;
    }

    void add(String list, ShapeSource source) {
        byList.computeIfAbsent(list, unused -> new HashSet<>()).add(source);
    }

    Stream<ShapeSource> all() {
        return byList.values().stream().flatMap(Set::stream);
    }

    private List<String> lists() {
        return parts.stream().filter(part -> !part.equals(RequestInput.FILE)).toList();
    }

    /** Whether one list is grouped by the names of its files, and another is not. */
    boolean groupsByStem() {
        return parts.size() > 1
                && lists().stream()
                                .map(list -> FileOptions.FILE_COLUMN.equals(
                                        options.forList(list).find(FileOptions.GROUP_COLUMN)))
                                .distinct()
                                .count()
                        > 1;
    }

    /** Refuses a file or an option that was not used, if the answer would then be to another question; else warns. */
    void checkUnused(Declarations declared, Warnings warnings) {
        String group = options.get(FileOptions.GROUP_COLUMN, "");
        if (!group.isEmpty()
                && !group.equals(FileOptions.FILE_COLUMN)
                && declared.of(Declarations.GROUP_COLUMN) == null
                && all().anyMatch(source -> source.options().contains(FileOptions.GROUP_COLUMN))) {
            throw FileOptions.GROUP_COLUMN.fault(
                    "groupColumn is " + Quote.of(group) + ", but no file has that column or property.");
        }
        if (parts.contains(RequestInput.FILE) && parts.size() > 1 && all().noneMatch(ShapeSource::hasCompanions)) {
            throw InvalidInputException.of(
                    "The parts named file are for a map's tilesets and templates, but there is no map. Name each for the list that it fills, or leave it out.");
        }
        for (Option<?> option : sources.options()) {
            if (options.hasValue(option)) {
                checkUsed(option, option, all(), warnings);
            }
        }
        for (String name : options.perList()) {
            String list = name.substring(0, name.indexOf('.'));
            Option<?> given = Objects.requireNonNull(options.option(name));
            Option<?> general = options.option(name.substring(list.length() + 1));
            if (general == null || !sources.options().contains(general)) {
                throw given.fault(
                        "Only an option for files can be given for one list. Leave out " + Quote.of(list + ".") + ".");
            }
            if (!parts.contains(list)) {
                throw given.fault("No file was sent as " + Quote.of(list)
                        + ". Name the option for a list that has one, or remove it.");
            }
            checkUsed(given, general, byList.getOrDefault(list, Set.of()).stream(), warnings);
        }
    }

    private void checkUsed(Option<?> given, Option<?> general, Stream<ShapeSource> read, Warnings warnings) {
        String value = String.valueOf(options.find(given));
        String readers = sources.all().stream()
                .filter(source -> source.options().contains(general))
                .map(ShapeSource::description)
                .collect(Collectors.joining(" or "));
        if (!readers.isEmpty() && read.noneMatch(source -> source.takes(general, value))) {
            String unused = "The option " + given.name() + " has no effect here: it is for " + readers + ".";
            if (DECISIVE.containsKey(general) && !Names.fold(value).equals(DECISIVE.get(general))) {
                throw given.fault(unused + " Remove it, or send such a file.");
            }
            warnings.add(unused);
        }
    }

    /** A fault that begins with a general option may be that of an option which suits only the other list. */
    Violation withPerListRemedy(Violation fault) {
        String name = fault.detail().split(" ", 2)[0];
        if (lists().size() < 2
                || sources.options().stream()
                        .noneMatch(option -> option.name().equals(name) && options.hasValue(option))) {
            return fault;
        }
        String spellings = lists().stream().map(list -> list + "." + name + "=").collect(Collectors.joining(" or "));
        return fault.saying(fault.detail() + " To give it for one list only, write " + spellings + ".");
    }
}
