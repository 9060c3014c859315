package dev.hitbox.io.feature;

import static dev.hitbox.io.Declarations.STATED_GROUP;
import static dev.hitbox.io.feature.Cells.ABSENT;

import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Ambiguities;
import dev.hitbox.io.Declarations;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.option.Options;
import dev.hitbox.scene.SceneOptions;
import dev.hitbox.value.Names;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the id, layer, group and score of each record of one file, from columns or properties alike. It also watches those
 * that might have been meant for them, and asks for an option wherever a name alone would decide the answer.
 */
public final class TagReader {
    /** The names that give a score unless the caller chooses one, the likeliest first. */
    public static final List<String> SCORE_NAMES = List.of("score", "confidence", "conf");

    /** As a value of {@code groupColumn}, it takes each file's own groups, and so a file may have none. */
    public static final String GROUP = "group";

    /** The name, folded, of the flag that marks a region whose objects were not labelled one by one. */
    public static final String CROWD = "iscrowd";

    /** These three match folded names. */
    private static final Pattern LIKE_SCORE = Pattern.compile(
            ".*(?:(?<!under)score|confidence|probabilit(?:y|ie)|likelihood|objectness|certainty)s?(?:\\W.*|value|pct|percent)?|(?:det|detection|pred|class|cls|obj|box|bbox|max)?\\.?(?:conf|prob|proba)s?(?:\\W.*)?");

    private static final Pattern LIKE_IMAGE = Pattern.compile(
            "(?:source|src|video|orig|original|input)?(?:image|img|im|frame|photo|picture|file|page|slide|slice|tile|video|camera|cam)s?\\.?(?:id|idx|index|no|nr|num|number|name|path|file|filename|url|key)?");

    private static final Pattern LIKE_CLASS = Pattern.compile("(?:class|cls|label|category|species)(?:id|name)?");

    private static final Pattern PICTURE =
            Pattern.compile("(?i)\\.(?:jpe?g|png|tiff?|bmp|gif|webp|heic|dcm|mp4|avi|mov)(?:$|\\?)");

    private static final Pattern TRUE = Pattern.compile("(?i)1(?:\\.0)?|true");

    /**
     * The columns that give the tags, each of which may be absent.
     *
     * @param scores the first of these that has a value counts
     * @param groupsStated whether the caller chose them other than by {@code groupColumn}
     * @param scoreStated whether the caller chose the column, which must then hold numbers
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Sources(
            int id, int layer, int crowd, int[] groups, int[] scores, boolean groupsStated, boolean scoreStated) {
        public IntStream all() {
            return Stream.of(new int[] {id, layer, crowd}, groups, scores).flatMapToInt(IntStream::of);
        }

        public boolean includes(int column) {
            return all().anyMatch(used -> used == column);
        }
    }

    private enum Tag {
        GROUP,
        LAYER,
        SCORE
    }

    /** A column that might have been meant for a tag, and its value in the first record. */
    private record Watched(Tag tag, int column, String name, String first) {}

    private record NotANumber(String value, String place) {}

    private final InputFile file;
    private final ReadContext context;
    private final Sources sources;
    private final String stem;
    private final List<Watched> watched = new ArrayList<>();
    private final BitSet varying = new BitSet();
    private boolean anyRecord;
    private boolean anyLayer;
    private boolean anyScore;
    private Tags last = Tags.NONE;
    private @Nullable NotANumber notANumber;

    public TagReader(InputFile file, ReadContext context, Sources sources) {
        this.file = file;
        this.context = context;
        this.sources = sources;
        this.stem = file.stem();
    }

    /** Tells whether {@code ignoreColumns} lists a name, which may itself have a comma. */
    public static Predicate<String> ignored(ReadContext context) {
        String list = "," + Names.fold(context.options().get(FileOptions.IGNORE_COLUMNS, "")) + ",";
        return name -> {
            context.budget().spend(list.length());
            return list.length() > 2 && list.contains("," + Names.fold(name) + ",");
        };
    }

    /** Whether the answer depends on scores, and the caller has not said where they are. */
    private boolean seeksScores() {
        return context.matches() && context.needsScores() && !context.options().has(FileOptions.SCORE_COLUMN);
    }

    public Sources sources() {
        return sources;
    }

    /**
     * Watches a column if its name, or its first value, suggests a tag on which the answer would depend. It counts as empty
     * in any earlier records.
     *
     * @return whether its cells will be asked for
     */
    public boolean consider(int column, String name, String value) {
        boolean isGroup = IntStream.of(sources.groups).anyMatch(group -> group == column);
        Tag tag = isGroup || watched.size() < Quote.MAX_ITEMS
                ? suggested(column, Names.fold(name), value, isGroup)
                : null;
        return tag != null && watched.add(new Watched(tag, column, name, ""));
    }

    private @Nullable Tag suggested(int column, String name, String value, boolean isGroup) {
        Options options = context.options();
        boolean filtersLayers = options.has(SceneOptions.LAYER_PAIRS);
        // The layer's column is no image if layerPairs already says which of its values meet.
        boolean isImage = context.matches()
                && !(filtersLayers && column == sources.layer)
                && (LIKE_IMAGE.matcher(name).matches() || PICTURE.matcher(value).find());
        if (isGroup || isImage) {
            return sources.groupsStated || options.has(FileOptions.GROUP_COLUMN) ? null : Tag.GROUP;
        }
        if (seeksScores()
                && !sources.includes(column)
                && LIKE_SCORE.matcher(name).matches()) {
            return Tag.SCORE;
        }
        boolean isClass = LIKE_CLASS.matcher(name).matches() || (context.matches() && name.equals("name"));
        return isClass && filtersLayers && !options.has(FileOptions.LAYER_COLUMN) && !sources.includes(column)
                ? Tag.LAYER
                : null;
    }

    /** The columns that give the scores on which the answer depends, or might. */
    public IntStream soughtScores() {
        return sources.scores.length > 0
                ? IntStream.of(sources.scores).filter(column -> seeksScores())
                : watched(Tag.SCORE).mapToInt(Watched::column);
    }

    /** Whether every record has the same tags, whatever its cells. */
    public boolean isConstant() {
        return watched.isEmpty() && sources.all().allMatch(column -> column < 0);
    }

    private Stream<Watched> watched(Tag tag) {
        return watched.stream().filter(one -> one.tag == tag);
    }

    private boolean varies(Watched one) {
        return varying.get(watched.indexOf(one));
    }

    /** Records with equal tags mostly follow each other, and then share one object. */
    public Tags read(Cells cells, @Nullable String data) {
        observe(cells);
        String id = text(cells, sources.id, null);
        String layer = text(cells, sources.layer, last.layer());
        String group = group(cells);
        double score = score(cells);
        boolean repeats = Objects.equals(id, last.id())
                && Objects.equals(layer, last.layer())
                && Objects.equals(group, last.group())
                && Objects.equals(data, last.data())
                && Double.compare(score, last.score()) == 0;
        if (!repeats) {
            last = new Tags(id, layer, group, data, score);
            anyLayer |= layer != null;
        }
        boolean crowd = cells.has(sources.crowd)
                && TRUE.matcher(cells.text(sources.crowd)).matches();
        return crowd ? new Tags(id, layer, group, data, score, last.layerOrDefault()) : last;
    }

    private void observe(Cells cells) {
        if (!anyRecord) {
            anyRecord = true;
            watched.replaceAll(one -> new Watched(one.tag, one.column, one.name, cells.text(one.column)));
        }
        for (int i = 0; i < watched.size(); i++) {
            Watched one = watched.get(i);
            if (!varying.get(i) && !cells.holds(one.column, one.first)) {
                varying.set(i);
            }
        }
    }

    private @Nullable String text(Cells cells, int column, @Nullable String previous) {
        if (column == Cells.FILE) {
            return stem.isEmpty() ? null : stem;
        }
        if (column == ABSENT || !cells.has(column)) {
            return null;
        }
        return previous != null && cells.holds(column, previous) ? previous : cells.text(column);
    }

    /** Several values are joined by commas, so a comma or a backslash in one is escaped. */
    private @Nullable String group(Cells cells) {
        int[] columns = sources.groups;
        if (columns.length <= 1) {
            return columns.length == 0 ? null : groupName(text(cells, columns[0], last.group()));
        }
        return IntStream.of(columns).allMatch(column -> text(cells, column, null) == null)
                ? null
                : IntStream.of(columns)
                        .mapToObj(column -> Objects.requireNonNullElse(groupName(text(cells, column, null)), "")
                                .replace("\\", "\\\\")
                                .replace(",", "\\,"))
                        .collect(Collectors.joining(","));
    }

    /** A whole number is without the ".0" that pandas gives a column which once held a NaN. */
    private @Nullable String groupName(@Nullable String text) {
        return text != null && text.endsWith(".0") && text.matches("-?\\d+\\.0")
                ? text.substring(0, text.length() - 2)
                : context.group(text);
    }

    private double score(Cells cells) {
        for (int column : sources.scores) {
            if (cells.has(column)) {
                anyScore = true;
                double value = cells.numberOrNaN(column);
                return Coordinates.inRange(value) ? value : scoreInWords(cells, column);
            }
        }
        return Tags.NO_SCORE;
    }

    private double scoreInWords(Cells cells, int column) {
        String cell = cells.text(column);
        double percentage = score(cell);
        if (Coordinates.inRange(percentage)) {
            return percentage;
        }
        if (cells.isMissing(column)) {
            return Tags.NO_SCORE;
        }
        if (sources.scoreStated) {
            throw cells.fault(
                    column,
                    "The score " + Quote.of(cell)
                            + " is not a number. Write one such as 0.93, or leave the cell empty.");
        }
        if (notANumber == null) {
            notANumber = new NotANumber(cell, cells.describe());
        }
        return Tags.NO_SCORE;
    }

    /** A number, or a percentage with either decimal mark; else NaN. */
    static double score(String text) {
        boolean percent = text.endsWith("%");
        String number =
                percent ? text.substring(0, text.length() - 1).replace(',', '.').replaceAll("\\h", "") : text;
        double value = NumberText.parseOrNaN(number.toCharArray(), 0, number.length(), '.');
        return percent ? value / 100 : value;
    }

    /**
     * Asks for the options that the records call for.
     *
     * @param hasGroups whether the file has what {@code groupColumn} asks for
     * @param trusted whether its format defines those groups, so that they are beyond doubt
     */
    public void finish(boolean hasGroups, boolean trusted) {
        if (hasGroups || !anyRecord) {
            context.declarations().agrees(Declarations.GROUP_COLUMN, "");
        }
        if (anyRecord && !trusted) {
            checkGroups();
        }
        watched(Tag.LAYER)
                .filter(one -> !anyLayer && varies(one))
                .findFirst()
                .ifPresent(one -> ask(Quote.of(one.name)
                        + " may hold the layers that layerPairs names. Add layerColumn=" + Ambiguities.typed(one.name)
                        + " to use it, or layerColumn= to put all the shapes in one layer."));
        watched(Tag.SCORE)
                .filter(one -> !anyScore && (varies(one) || !one.first.isEmpty()))
                .findFirst()
                .ifPresent(one ->
                        ask(Quote.of(one.name) + " may hold the scores. Add scoreColumn=" + Ambiguities.typed(one.name)
                                + " to rank the shapes by it, or scoreColumn= to take them in the order of the file."));
        if (notANumber != null && seeksScores()) {
            ask(
                    "The score " + Quote.of(notANumber.value)
                            + (notANumber.place.isEmpty() ? "" : " (" + notANumber.place + ")")
                            + " is not a number. Write one such as 0.93 or 93%, or add scoreColumn= to take the shapes in the order of the file.");
        }
    }

    /** A watched column needs no option if the whole request has one and the same value for it. */
    private void checkGroups() {
        var doubtful = new ArrayList<String>();
        for (Watched one : watched(Tag.GROUP).toList()) {
            String name = Names.fold(one.name);
            Declarations declared = context.declarations();
            boolean alike = declared.agrees("value of " + name, Objects.requireNonNull(groupName(one.first)));
            String stated = name.equals(GROUP) && !one.first.isEmpty() ? declared.of(STATED_GROUP) : null;
            if (varies(one) || !alike || (stated != null && !stated.equals(one.first))) {
                doubtful.add(one.name);
            }
        }
        if (!doubtful.isEmpty()) {
            ask(Quote.all(doubtful) + (doubtful.size() == 1 ? " is" : " are")
                    + " not the same for all shapes. Add groupColumn="
                    + doubtful.stream().map(Ambiguities::typed).collect(Collectors.joining(","))
                    + " if only those with the same value are to meet, or groupColumn= if all are.");
        }
    }

    private void ask(String question) {
        context.ambiguities().add(file, question);
    }
}
