package dev.hitbox.io.table;

import static dev.hitbox.io.table.Header.ABSENT;

import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.feature.TagRules;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the id, layer, group and score of each row, and watches the columns that might have been meant for them. */
final class RowTags {
    private final Columns columns;
    private final TagRules rules;
    private final int id;
    private final int layer;
    private final int[] groups;
    private final int score;

    /** The columns that would call for {@code groupColumn} if they had several values, and their cells in the first row. */
    private final int[] watched;

    private final List<String> firstCells;
    private final boolean anyRow;
    private final BitSet varying = new BitSet();
    private Tags last = Tags.NONE;
    private @Nullable NotANumber notANumber;

    private record NotANumber(String value, String place) {}

    RowTags(Columns columns, Sample sample, TableOptions options, TagRules rules) {
        Header header = columns.header();
        this.columns = columns;
        this.rules = rules;
        id = columns.of(Role.ID);
        layer = columns.of(Role.LAYER);
        groups = columns.groups();
        score = columns.has(Role.SCORE) || options.declines(Role.SCORE)
                ? columns.of(Role.SCORE)
                : likelyScore(header, sample);
        watched = columns.isStated(Role.GROUP)
                ? new int[0]
                : IntStream.concat(
                                IntStream.of(groups), unused(rules::mayBeImage).limit(Quote.MAX_ITEMS))
                        .toArray();
        anyRow = !sample.rows().isEmpty();
        firstCells = sample.rows().stream()
                .filter(row -> !header.isRemarkOrRepeat(row))
                .limit(1)
                .flatMap(row -> IntStream.of(watched).mapToObj(row::text))
                .toList();
    }

    private RowTags(RowTags other) {
        columns = other.columns;
        rules = other.rules;
        id = other.id;
        layer = other.layer;
        groups = other.groups;
        score = other.score;
        watched = other.watched;
        firstCells = other.firstCells;
        anyRow = other.anyRow;
    }

    /** The same columns, with no row seen. */
    RowTags fork() {
        return new RowTags(this);
    }

    /** Whether it has seen all that the other has. */
    boolean includes(RowTags other) {
        return (other.notANumber == null || notANumber != null)
                && other.varying.stream().allMatch(varying::get);
    }

    /** A column of numbers comes before one of words, such as "high" and "low". */
    private static int likelyScore(Header header, Sample sample) {
        return TagRules.SCORE_NAMES.stream()
                .flatMapToInt(name -> IntStream.of(header.find(name)))
                .filter(column -> !header.names().get(column).ignored())
                .boxed()
                .max(Comparator.comparing(
                        column -> sample.mayHold(column, cell -> Sample.isNumeric(cell.replace("%", "")))))
                .orElse(ABSENT);
    }

    private IntStream unused(Predicate<String> name) {
        return IntStream.of(columns.header().where(column -> name.test(column.text())))
                .filter(column -> !reads(column));
    }

    /** The columns that give the scores on which the answer depends, or might. */
    IntStream soughtScores() {
        return score != ABSENT ? IntStream.of(score).filter(column -> rules.seeksScores()) : unused(rules::mayBeScore);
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
        for (int i = 0; i < firstCells.size(); i++) {
            String first = firstCells.get(i);
            if (!varying.get(watched[i]) && (first.isEmpty() ? row.has(watched[i]) : !row.holds(watched[i], first))) {
                varying.set(watched[i]);
            }
        }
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
        String cell = row.text(score);
        if (Sample.isMissing(cell)) {
            return Tags.NO_SCORE;
        }
        double percentage = TagRules.score(cell);
        if (Coordinates.inRange(percentage)) {
            return percentage;
        }
        if (columns.has(Role.SCORE)) {
            throw row.fault(
                    score,
                    "The score " + Quote.of(cell)
                            + " is not a number. Write one such as 0.93, or leave the cell empty.");
        }
        if (notANumber == null) {
            notANumber = new NotANumber(cell, row.describe());
        }
        return Tags.NO_SCORE;
    }

    /** Asks for the options that the rows so far call for. */
    void checkReading() {
        Header header = columns.header();
        if (groups.length > 0 || !anyRow) {
            rules.declareGroups();
        }
        if (groups.length > 0 && !columns.isStated(Role.GROUP) && !firstCells.isEmpty()) {
            rules.checkNamedGroups(header.label(groups[0]), firstCells.get(0), varying.get(groups[0]));
        }
        if (IntStream.of(groups).noneMatch(varying::get)) {
            varying.stream().mapToObj(header::label).findFirst().ifPresent(rules::askForGroup);
        }
        if (score == ABSENT && anyRow) {
            soughtScores().mapToObj(header::label).findFirst().ifPresent(rules::askForScore);
        } else if (notANumber != null && rules.seeksScores()) {
            rules.askForNumber(notANumber.value, notANumber.place);
        }
    }
}
