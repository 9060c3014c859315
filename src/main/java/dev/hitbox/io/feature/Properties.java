package dev.hitbox.io.feature;

import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonText;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.value.Names;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Presents the properties of one JSON record after another as {@link Cells}, for a {@link TagReader} to make tags of. */
public final class Properties implements Cells {
    private static final int MAX_KEYS_REMEMBERED = 256;

    /** A property that gives a tag or might, and its value in the current record. */
    private static final class Wanted {
        final String name;

        /** The option by which the caller chose it. */
        final @Nullable Option<String> option;

        boolean seen;
        boolean exact;
        String value = "";

        Wanted(String name, @Nullable Option<String> option) {
            this.option = option;
            this.name = name;
        }
    }

    private final JsonIn in;
    private final Predicate<String> ignored;
    private final ShapeSink sink;
    private final boolean hasOwnGroups;

    /** By their numbers as cells: the sources of the tags, and then those that might have been meant for them. */
    private final List<Wanted> all = new ArrayList<>();

    private final TagReader tags;
    private final Map<String, List<Wanted>> byKey = new LinkedHashMap<>();
    private final Map<String, String> data = new LinkedHashMap<>();
    private final Reservation held;
    private boolean anyRecord;

    /** The two names are those that give the layer and the group unless the caller chooses others. */
    public Properties(
            InputFile file, JsonIn in, ReadContext context, ShapeSink sink, String layerName, String groupName) {
        Options options = context.options();
        this.in = in;
        this.ignored = TagReader.ignored(context);
        this.sink = sink;
        this.hasOwnGroups = !groupName.equals(TagReader.GROUP);
        this.held = in.budget().hold(0);
        this.tags = new TagReader(
                file,
                context,
                new TagReader.Sources(
                        want(options, FileOptions.ID_COLUMN, List.of("id"))[0],
                        want(options, FileOptions.LAYER_COLUMN, List.of(layerName))[0],
                        ignored.test(TagReader.CROWD) ? ABSENT : add(new Wanted(TagReader.CROWD, null)),
                        want(options, FileOptions.GROUP_COLUMN, List.of(groupName)),
                        context.needsScores()
                                ? want(options, FileOptions.SCORE_COLUMN, TagReader.SCORE_NAMES)
                                : new int[0],
                        false,
                        false));
    }

    /** Their numbers as cells. Those that the caller turned off are absent. */
    private int[] want(Options options, Option<String> option, List<String> defaults) {
        String given = options.find(option);
        boolean isGroup = option.equals(FileOptions.GROUP_COLUMN);
        String stated = isGroup && given != null && Names.fold(given).equals(TagReader.GROUP) ? null : given;
        Stream<String> names =
                stated == null ? defaults.stream() : isGroup ? Stream.of(stated.split(",", -1)) : Stream.of(stated);
        return names.mapToInt(name -> (given == null ? ignored.test(name) : given.isEmpty())
                        ? ABSENT
                        : name.strip().equals(FileOptions.FILE_COLUMN) && !option.equals(FileOptions.SCORE_COLUMN)
                                ? FILE
                                : add(new Wanted(name.strip(), stated == null ? null : option)))
                .toArray();
    }

    private int add(Wanted wanted) {
        all.add(wanted);
        return all.size() - 1;
    }

    public void startRecord() {
        for (Wanted wanted : all) {
            wanted.value = "";
            wanted.exact = false;
        }
        data.clear();
        held.close();
    }

    /** Takes the value at the cursor. A key in another spelling counts unless the record has the exact one. */
    public void read(String key) {
        for (Wanted wanted : wantedBy(key, true)) {
            wanted.seen = true;
            if (!wanted.exact) {
                wanted.value = Objects.requireNonNullElse(valueFor(wanted), "");
                wanted.exact = key.equals(wanted.name);
            }
        }
        if (isKept(key)) {
            keep(key, JsonText.read(in));
        } else {
            in.skip();
        }
    }

    /** Takes an option that names this key as met, for a format that finds its values elsewhere. */
    public void markSeen(String key) {
        wantedBy(key, false).forEach(wanted -> wanted.seen = true);
    }

    /** Whether a property goes into the record's data. */
    public boolean isKept(String key) {
        return sink.keepsData() || sink.keepsAttribute(key);
    }

    /** Adds a member to the record's data. */
    public void keep(String key, String json) {
        held.add(3 * (Tags.bytes(key) + Tags.bytes(json)));
        data.put(key, json);
    }

    private List<Wanted> wantedBy(String key, boolean isAtValue) {
        List<Wanted> found = byKey.get(key);
        if (found == null) {
            in.budget().spend(16L * all.size());
            String folded = Names.fold(key);
            found = all.stream()
                    .filter(wanted -> Names.fold(wanted.name).equals(folded))
                    .toList();
            String value = isAtValue ? Objects.requireNonNullElse(scalar(in), "") : "";
            if (!ignored.test(key) && found.stream().noneMatch(wanted -> wanted.seen)) {
                if (found.isEmpty() && tags.consider(all.size(), key, value)) {
                    found = List.of(all.get(add(new Wanted(key, null))));
                } else {
                    found.forEach(source -> tags.consider(all.indexOf(source), key, value));
                }
            }
            if (byKey.size() < MAX_KEYS_REMEMBERED) {
                byKey.put(key, found);
            }
        }
        return found;
    }

    /** Only a property that the caller chose must be of the right kind. */
    private @Nullable String valueFor(Wanted wanted) {
        if (wanted.option == null || in.isNull()) {
            return scalar(in);
        }
        boolean isScore = wanted.option.equals(FileOptions.SCORE_COLUMN);
        if (in.parser().currentToken().isStructStart()) {
            throw in.expected((isScore ? "a number" : "a string or a number") + " for " + wanted.option.name());
        }
        String text = scalar(in);
        return isScore && (text == null || !Coordinates.inRange(TagReader.score(text)))
                ? NumberText.text(in.number())
                : text;
    }

    /** A string, number or boolean as text, where 7.0 is 7; null for anything else and for the empty string. */
    public static @Nullable String scalar(JsonIn in) {
        JsonToken token = in.parser().currentToken();
        if (token == JsonToken.VALUE_NUMBER_FLOAT
                && NumberText.isWrittenWhole(in.parser().getDoubleValue())) {
            return NumberText.text(in.parser().getDoubleValue());
        }
        String text = token.isStructStart() || in.isNull() ? "" : in.parser().getString();
        return text.isEmpty() ? null : text;
    }

    /** Ends a record. Its own id gives way to a property, unless the caller chose one. */
    public Tags tags(@Nullable String ownId) {
        anyRecord = true;
        Tags read = tags.read(this, data.isEmpty() ? null : JsonText.object(data));
        int id = tags.sources().id();
        return ownId == null || has(id) || id == FILE || (id != ABSENT && all.get(id).option != null)
                ? read
                : new Tags(ownId, read.layer(), read.group(), read.data(), read.score());
    }

    @Override
    public boolean has(int column) {
        return !text(column).isEmpty();
    }

    @Override
    public String text(int column) {
        return column < 0 ? "" : all.get(column).value;
    }

    @Override
    public double numberOrNaN(int column) {
        return TagReader.score(text(column));
    }

    @Override
    public String describe() {
        return in.pointer();
    }

    @Override
    public InvalidInputException fault(int column, String detail) {
        return in.fault(detail);
    }

    /** Refuses an option that names a property which no record had, and asks for those that are missing. */
    public void finish() {
        for (Wanted wanted : all) {
            if (anyRecord && wanted.option != null && !wanted.seen) {
                throw InvalidInputException.of(wanted.option.name() + " is " + Quote.of(wanted.name)
                        + ", but no record has that property. "
                        + (byKey.isEmpty() ? "They have none." : "They have " + Quote.all(byKey.keySet()) + "."));
            }
        }
        int group = tags.sources().groups()[0];
        boolean hasGroups = group == FILE || (group != ABSENT && all.get(group).seen);
        tags.finish(hasGroups, hasGroups && hasOwnGroups);
    }
}
