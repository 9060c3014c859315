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

    /** Names that tell images apart only if they hold the name of a picture. */
    private static final Pattern LIKE_PATH = Pattern.compile("(?:full|rel|abs)?path|fname|fn|name|source|src|ur[il]");

    private static final Pattern PICTURE =
            Pattern.compile("(?i)\\.(?:jpe?g|png|tiff?|bmp|gif|webp|heic|dcm|mp4|avi|mov)(?:$|\\?)");

    private static final Pattern TRUE = Pattern.compile("(?i)1(?:\\.0)?|true");

    /**
     * The columns that give the tags, each of which may be absent.
     *
     * @param scores the first of these that has a value counts
     * @param scoreStated whether the caller chose the column, which must then hold numbers
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Sources(int id, int layer, int crowd, int[] groups, int[] scores, boolean scoreStated) {
        public boolean includes(int column) {
            return IntStream.concat(
                            IntStream.of(id, layer), IntStream.concat(IntStream.of(groups), IntStream.of(scores)))
                    .anyMatch(used -> used == column);
        }
    }

    /** A column that calls for {@code groupColumn} if it has several values, and its value in the first record. */
    private record Watched(int column, String name, String first) {}

    private record NotANumber(String value, String place) {}

    private final InputFile file;
    private final ReadContext context;
    private final Sources sources;
    private final String stem;
    private final List<Watched> watched = new ArrayList<>();
    private final BitSet varying = new BitSet();
    private boolean anyRecord;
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
    public boolean seeksScores() {
        return context.matches() && context.needsScores() && !context.options().has(FileOptions.SCORE_COLUMN);
    }

    /** Whether the caller has not said where the groups are. */
    public boolean seeksGroups() {
        return !context.options().has(FileOptions.GROUP_COLUMN);
    }

    /** Whether a name that is not used might be that of the scores on which the answer depends. */
    public boolean mayBeScore(String name) {
        return seeksScores() && LIKE_SCORE.matcher(Names.fold(name)).matches();
    }

    /** Whether a name that is not used might tell apart the images within which shapes are to be matched. */
    public boolean mayBeImage(String name) {
        return context.matches()
                && seeksGroups()
                && (LIKE_IMAGE.matcher(Names.fold(name)).matches()
                        || LIKE_PATH.matcher(Names.fold(name)).matches());
    }

    /** False for the layer's column if {@code layerPairs} already says which of its values meet. */
    public boolean mayGroup(int column) {
        return column != sources.layer || !context.options().has(SceneOptions.LAYER_PAIRS);
    }

    public Sources sources() {
        return sources;
    }

    /** Watches a column for several values. It counts as empty in any earlier records. */
    public void watch(int column, String name) {
        watched.add(new Watched(column, name, ""));
    }

    /** Drops all doubts about groups, for a format that defines them. */
    void trustGroups() {
        watched.clear();
        varying.clear();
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
        }
        boolean crowd = cells.has(sources.crowd)
                && TRUE.matcher(cells.text(sources.crowd)).matches();
        return crowd ? new Tags(id, layer, group, data, score, last.layerOrDefault()) : last;
    }

    private void observe(Cells cells) {
        if (!anyRecord) {
            anyRecord = true;
            watched.replaceAll(one -> new Watched(one.column, one.name, cells.text(one.column)));
        }
        for (int i = 0; i < watched.size(); i++) {
            Watched one = watched.get(i);
            if (!varying.get(i)
                    && (one.first.isEmpty() ? cells.has(one.column) : !cells.holds(one.column, one.first))) {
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
            return columns.length == 0 ? null : whole(text(cells, columns[0], last.group()));
        }
        return IntStream.of(columns).allMatch(column -> text(cells, column, null) == null)
                ? null
                : IntStream.of(columns)
                        .mapToObj(column -> Objects.requireNonNullElse(whole(text(cells, column, null)), "")
                                .replace("\\", "\\\\")
                                .replace(",", "\\,"))
                        .collect(Collectors.joining(","));
    }

    /** A whole number without the ".0" that pandas gives a column which once held a NaN. */
    private static @Nullable String whole(@Nullable String text) {
        return text != null && text.endsWith(".0") && text.matches("-?\\d+\\.0")
                ? text.substring(0, text.length() - 2)
                : text;
    }

    private double score(Cells cells) {
        for (int column : sources.scores) {
            if (cells.has(column)) {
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
     * @param hasGroups whether the file has what {@code groupColumn} asks for, or no record to show that it lacks it
     * @param likeScore an unused name that may hold the scores, if nothing else does
     */
    public void finish(boolean hasGroups, @Nullable String likeScore) {
        if (hasGroups) {
            context.declarations().putIfAbsent(Declarations.GROUP_COLUMN, "");
        }
        checkGroups();
        if (likeScore != null) {
            ask(Quote.of(likeScore) + " may hold the scores. Add scoreColumn=" + Ambiguities.typed(likeScore)
                    + " to rank the shapes by it, or scoreColumn= to take them in the order of the file.");
        }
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
        for (int i = 0; anyRecord && i < watched.size(); i++) {
            Watched one = watched.get(i);
            String name = Names.fold(one.name);
            if (LIKE_PATH.matcher(name).matches() && !PICTURE.matcher(one.first).find()) {
                continue;
            }
            Declarations declared = context.declarations();
            boolean alike = declared.agrees("value of " + name, Objects.requireNonNull(whole(one.first)));
            String stated = name.equals(GROUP) && !one.first.isEmpty() ? declared.of(STATED_GROUP) : null;
            if (varying.get(i) || !alike || (stated != null && !stated.equals(one.first))) {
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
