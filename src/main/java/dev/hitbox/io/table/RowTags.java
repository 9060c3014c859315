package dev.hitbox.io.table;

import static dev.hitbox.io.table.Header.ABSENT;

import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.feature.TagRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the id, layer, group and score of each row. */
final class RowTags {
    private final Columns columns;
    private final int id;
    private final int layer;
    private final int[] groups;
    private final int score;
    private final boolean scoreIsStated;
    private Tags last = Tags.NONE;
    private @Nullable String scoreWarning;

    RowTags(Columns columns, Sample sample) {
        this(columns, columns.has(Role.SCORE) ? columns.of(Role.SCORE) : likelyScore(columns.header(), sample));
    }

    private RowTags(Columns columns, int score) {
        this.columns = columns;
        this.score = score;
        id = columns.of(Role.ID);
        layer = columns.of(Role.LAYER);
        groups = columns.groups();
        scoreIsStated = columns.has(Role.SCORE);
    }

    /** The same columns, with no row seen. */
    RowTags fork() {
        return new RowTags(columns, score);
    }

    /** A column of words, such as "high" and "low", is none. */
    private static int likelyScore(Header header, Sample sample) {
        return TagRules.SCORE_NAMES.stream()
                .flatMapToInt(name -> IntStream.of(header.find(name)))
                .filter(column -> sample.mayHold(column, Sample::isNumeric))
                .findFirst()
                .orElse(ABSENT);
    }

    int scoreColumn() {
        return score;
    }

    boolean reads(int column) {
        return column == id
                || column == layer
                || column == score
                || IntStream.of(groups).anyMatch(c -> c == column);
    }

    private boolean isEmpty() {
        return id == ABSENT && layer == ABSENT && groups.length == 0 && score == ABSENT;
    }

    Tags read(Row row, @Nullable String data) {
        if (data == null && isEmpty()) {
            return Tags.NONE;
        }
        String layerName = text(row, layer, last.layer());
        String groupName = group(row);
        boolean repeats = data == null
                && last.data() == null
                && id == ABSENT
                && score == ABSENT
                && Objects.equals(layerName, last.layer())
                && Objects.equals(groupName, last.group());
        if (!repeats) {
            last = new Tags(text(row, id, null), layerName, groupName, data, score(row));
        }
        return last;
    }

    private @Nullable String group(Row row) {
        if (groups.length <= 1) {
            return groups.length == 0 ? null : text(row, groups[0], last.group());
        }
        List<@Nullable String> values = new ArrayList<>(groups.length);
        for (int column : groups) {
            values.add(text(row, column, null));
        }
        return TagRules.group(values);
    }

    /** Rows of one layer or group mostly follow each other, and then share one string. */
    private static @Nullable String text(Row row, int column, @Nullable String previous) {
        if (!row.has(column)) {
            return null;
        }
        return previous != null && row.holds(column, previous) ? previous : row.text(column);
    }

    /** Only a column that the caller chose must hold numbers. */
    private double score(Row row) {
        double value = row.has(score) ? row.numberOrNaN(score) : Double.NaN;
        if (Coordinates.inRange(value)) {
            return value;
        }
        if (Sample.isMissing(row.text(score))) {
            return Tags.NO_SCORE;
        }
        if (scoreIsStated) {
            throw row.fault(
                    score,
                    "The score " + Quote.of(row.text(score))
                            + " is not a number. Write one such as 0.93, or leave the cell empty.");
        }
        if (scoreWarning == null) {
            scoreWarning = TagRules.notAScore(row.text(score), row.describe());
        }
        return Tags.NO_SCORE;
    }

    Optional<String> warning() {
        return Optional.ofNullable(scoreWarning);
    }
}
