package dev.hitbox.io.feature;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.JsonStrings;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonText;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.value.Names;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Makes tags of the properties of one JSON record after another, under the names that the {@code …Column} options give. */
public final class Properties {
    private static final int MAX_KEYS_REMEMBERED = 256;

    /** A property that gives a tag or might, and its value in the current record. */
    private static final class Wanted {
        final Option<String> option;
        final String name;
        final boolean stated;

        /** The key as the file spells it, once a record has had it. */
        @Nullable
        String key;

        boolean exact;

        @Nullable
        String value;

        /** The value in the first record, and whether a later one had another. */
        @Nullable
        String first;

        boolean varies;

        Wanted(Option<String> option, String name, boolean stated) {
            this.option = option;
            this.name = name;
            this.stated = stated;
        }

        boolean hadValue() {
            return first != null || varies;
        }
    }

    private final JsonIn in;
    private final TagRules rules;
    private final boolean keepsData;
    private final List<Wanted> all = new ArrayList<>();
    private final Wanted id;
    private final Wanted layer;
    private final List<Wanted> groups;
    private final List<Wanted> scores;

    /** The properties that are not used, but are named like scores or images. */
    private final List<Wanted> suspects = new ArrayList<>();

    private final String groupName;

    private final Map<String, List<Wanted>> byKey = new LinkedHashMap<>();
    private final Map<String, String> data = new LinkedHashMap<>();
    private long dataBytes;
    private long records;
    private boolean askedForNumber;

    /** The two names are those that give the layer and the group unless the caller chooses others. */
    public Properties(
            InputFile file, JsonIn in, ReadContext context, boolean keepsData, String layerName, String groupName) {
        Options options = context.options();
        this.in = in;
        this.rules = new TagRules(file, context);
        this.keepsData = keepsData;
        this.groupName = groupName;
        this.id = want(options, FileOptions.ID_COLUMN, List.of("id")).get(0);
        this.layer = want(options, FileOptions.LAYER_COLUMN, List.of(layerName)).get(0);
        this.groups = want(options, FileOptions.GROUP_COLUMN, List.of(groupName));
        this.scores = context.needsScores() ? want(options, FileOptions.SCORE_COLUMN, TagRules.SCORE_NAMES) : List.of();
    }

    /** Those that the caller turned off are not looked for, and so never have a value. */
    private List<Wanted> want(Options options, Option<String> option, List<String> defaults) {
        String given = options.find(option);
        boolean isGroup = option.equals(FileOptions.GROUP_COLUMN);
        String stated = isGroup && given != null && Names.fold(given).equals(TagRules.GROUP) ? null : given;
        Stream<String> names =
                stated == null ? defaults.stream() : isGroup ? Stream.of(stated.split(",", -1)) : Stream.of(stated);
        List<Wanted> wanted = names.map(name -> new Wanted(option, name.strip(), stated != null))
                .toList();
        wanted.stream()
                .filter(one -> given == null ? !rules.isIgnored(one.name) : !given.isEmpty())
                .forEach(all::add);
        return wanted;
    }

    public void startRecord() {
        for (Wanted wanted : all) {
            wanted.value = null;
            wanted.exact = false;
        }
        data.clear();
        in.budget().release(dataBytes);
        dataBytes = 0;
    }

    /** Takes the value at the cursor. A key in another spelling counts unless the record has the exact one. */
    public void read(String key) {
        for (Wanted wanted : wantedBy(key)) {
            wanted.key = key;
            if (!wanted.exact) {
                wanted.value = valueFor(wanted);
                wanted.exact = key.equals(wanted.name);
            }
        }
        if (!keepsData) {
            in.skip();
            return;
        }
        keep(key, JsonText.read(in));
    }

    /** Takes an option that names this key as met, for a format that finds its values elsewhere. */
    public void markSeen(String key) {
        wantedBy(key).forEach(wanted -> wanted.key = key);
    }

    /** Adds a member to the record's data. */
    public void keep(String key, String json) {
        long bytes = 3 * (Tags.bytes(key) + Tags.bytes(json));
        in.budget().reserve(bytes);
        dataBytes += bytes;
        data.put(key, json);
    }

    private List<Wanted> wantedBy(String key) {
        List<Wanted> found = byKey.get(key);
        if (found == null) {
            in.budget().spend(16L * all.size());
            String folded = Names.fold(key);
            found = all.stream()
                    .filter(wanted -> Names.fold(wanted.name).equals(folded))
                    .toList();
            if (found.isEmpty()) {
                found = suspect(key);
            }
            if (byKey.size() < MAX_KEYS_REMEMBERED) {
                byKey.put(key, found);
            }
        }
        return found;
    }

    private List<Wanted> suspect(String key) {
        boolean score = rules.mayBeScore(key);
        if (suspects.size() == Quote.MAX_ITEMS || !(score || rules.mayBeImage(key))) {
            return List.of();
        }
        var wanted = new Wanted(score ? FileOptions.SCORE_COLUMN : FileOptions.GROUP_COLUMN, key, false);
        suspects.add(wanted);
        all.add(wanted);
        return List.of(wanted);
    }

    /** Only a property that the caller chose must be of the right kind. */
    private @Nullable String valueFor(Wanted wanted) {
        boolean isScore = wanted.option.equals(FileOptions.SCORE_COLUMN);
        if (!wanted.stated || in.isNull()) {
            return scalar(in);
        }
        if (in.parser().currentToken().isStructStart()) {
            throw in.expected((isScore ? "a number" : "a string or a number") + " for " + wanted.option.name());
        }
        String text = scalar(in);
        return isScore && (text == null || !Coordinates.inRange(TagRules.score(text)))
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

    /** Ends a record. Its own id gives way to a property, and its own layer to one that the caller chose. */
    public Tags tags(@Nullable String ownId, @Nullable String ownLayer) {
        for (Wanted wanted : all) {
            wanted.first = records == 0 ? wanted.value : wanted.first;
            wanted.varies = wanted.varies || !Objects.equals(wanted.first, wanted.value);
        }
        records++;
        return new Tags(
                id.value != null || (id.stated && !id.name.isEmpty()) ? id.value : ownId,
                ownLayer == null || layer.stated ? layer.value : ownLayer,
                groups.size() == 1 ? groups.get(0).value : groupOfSeveral(),
                data.isEmpty() ? null : JsonStrings.object(data),
                score());
    }

    private @Nullable String groupOfSeveral() {
        List<@Nullable String> values = new ArrayList<>();
        groups.forEach(group -> values.add(group.value));
        return TagRules.group(values);
    }

    private double score() {
        for (Wanted score : scores) {
            if (score.value != null) {
                double value = TagRules.score(score.value);
                if (Coordinates.inRange(value)) {
                    return value;
                }
                if (rules.seeksScores() && !askedForNumber) {
                    askedForNumber = true;
                    rules.askForNumber(score.value, in.pointer());
                }
                break;
            }
        }
        return Tags.NO_SCORE;
    }

    /** Refuses an option that names a property which no record had, and asks for those that are missing. */
    public void finish() {
        for (Wanted wanted : all) {
            if (records > 0 && wanted.stated && wanted.key == null) {
                throw InvalidInputException.of(wanted.option.name() + " is " + Quote.of(wanted.name)
                        + ", but no record has that property. "
                        + (byKey.isEmpty() ? "They have none." : "They have " + Quote.all(byKey.keySet()) + "."));
            }
        }
        Wanted group = groups.get(0);
        if (records == 0 || group.key != null) {
            rules.declareGroups();
        }
        if (group.key != null && rules.seeksGroups() && groupName.equals(TagRules.GROUP)) {
            rules.checkNamedGroups(group.key, Objects.requireNonNullElse(group.first, ""), group.varies);
        }
        if (!group.varies && (group.key == null || groupName.equals(TagRules.GROUP))) {
            firstSuspect(FileOptions.GROUP_COLUMN, wanted -> wanted.varies).ifPresent(rules::askForGroup);
        }
        if (scores.stream().noneMatch(Wanted::hadValue)) {
            firstSuspect(FileOptions.SCORE_COLUMN, Wanted::hadValue).ifPresent(rules::askForScore);
        }
    }

    private Optional<String> firstSuspect(Option<String> option, Predicate<Wanted> test) {
        return suspects.stream()
                .filter(wanted -> wanted.option == option && test.test(wanted))
                .map(wanted -> wanted.name)
                .findFirst();
    }
}
