package dev.hitbox.io.feature;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonText;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.io.value.JsonStrings;
import dev.hitbox.io.value.Names;
import dev.hitbox.io.value.NumberText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Makes tags of the properties of one JSON record after another, under the names that the {@code …Column} options give. */
public final class Properties {
    public static final List<Option> OPTIONS =
            List.of(Option.ID_COLUMN, Option.LAYER_COLUMN, Option.GROUP_COLUMN, Option.SCORE_COLUMN);

    private static final int MAX_KEYS_REMEMBERED = 256;

    /** A property that gives a tag, and its value in the current record. */
    private static final class Wanted {
        final Option option;
        final String name;
        final boolean stated;
        boolean seen;
        boolean exact;

        @Nullable
        String value;

        Wanted(Option option, String name, boolean stated) {
            this.option = option;
            this.name = name;
            this.stated = stated;
        }
    }

    private final JsonIn in;
    private final boolean keepsData;
    private final List<Wanted> all = new ArrayList<>();
    private final Wanted id;
    private final Wanted layer;
    private final List<Wanted> groups;
    private final List<Wanted> scores;
    private final Map<String, List<Wanted>> byKey = new LinkedHashMap<>();
    private final Map<String, String> data = new LinkedHashMap<>();
    private long dataBytes;
    private boolean anyRecord;
    private @Nullable String scoreWarning;

    /** The two names are those that give the layer and the group unless the caller chooses others. */
    public Properties(JsonIn in, ReadContext context, boolean keepsData, String layerName, String groupName) {
        Options options = context.options();
        this.in = in;
        this.keepsData = keepsData;
        this.id = want(options, Option.ID_COLUMN, List.of("id")).get(0);
        this.layer = want(options, Option.LAYER_COLUMN, List.of(layerName)).get(0);
        this.groups = want(options, Option.GROUP_COLUMN, List.of(groupName));
        this.scores = context.needsScores() ? want(options, Option.SCORE_COLUMN, TagRules.SCORE_NAMES) : List.of();
    }

    private List<Wanted> want(Options options, Option option, List<String> defaults) {
        String stated = options.text(option);
        Stream<String> names = stated == null
                ? defaults.stream()
                : option == Option.GROUP_COLUMN ? Stream.of(stated.split(",", -1)) : Stream.of(stated);
        List<Wanted> wanted = names.map(name -> new Wanted(option, name.strip(), stated != null))
                .toList();
        all.addAll(wanted);
        return wanted;
    }

    public void startRecord() {
        anyRecord = true;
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
            wanted.seen = true;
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
        wantedBy(key).forEach(wanted -> wanted.seen = true);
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
            if (byKey.size() < MAX_KEYS_REMEMBERED) {
                byKey.put(key, found);
            }
        }
        return found;
    }

    /** Only a property that the caller chose must be of the right kind. */
    private @Nullable String valueFor(Wanted wanted) {
        boolean isScore = wanted.option == Option.SCORE_COLUMN;
        if (!wanted.stated || in.isNull()) {
            return scalar(in);
        }
        if (in.parser().currentToken().isStructStart()) {
            throw in.expected((isScore ? "a number" : "a string or a number") + " for " + wanted.option.label());
        }
        return isScore ? NumberText.text(in.number()) : scalar(in);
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

    /** The record's tags. Its own id and layer, where it has them, give way only to properties that the caller chose. */
    public Tags tags(@Nullable String ownId, @Nullable String ownLayer) {
        return new Tags(
                ownId == null || id.stated ? id.value : ownId,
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
                double value = NumberText.parseOrNaN(score.value.toCharArray(), 0, score.value.length(), '.');
                if (Coordinates.inRange(value)) {
                    return value;
                }
                if (scoreWarning == null) {
                    scoreWarning = TagRules.notAScore(score.value, in.pointer());
                }
                break;
            }
        }
        return Tags.NO_SCORE;
    }

    /** Refuses an option that names a property which no record had, and warns of a score that is no number. */
    public void finish(FileWarnings warnings) {
        if (scoreWarning != null) {
            warnings.add(scoreWarning);
        }
        for (Wanted wanted : all) {
            if (anyRecord && wanted.stated && !wanted.seen) {
                throw InvalidInputException.of(wanted.option.label() + " is " + Quote.of(wanted.name)
                        + ", but no record has that property. "
                        + (byKey.isEmpty() ? "They have none." : "They have " + Quote.all(byKey.keySet()) + "."));
            }
        }
    }
}
