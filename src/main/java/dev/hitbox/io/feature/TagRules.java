package dev.hitbox.io.feature;

import dev.hitbox.error.Quote;
import dev.hitbox.io.Ambiguities;
import dev.hitbox.io.Declarations;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.value.Names;
import dev.hitbox.value.NumberText;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How tags come from columns and properties, which must be alike for files of two formats to be compared. An instance
 * serves one file, and asks for an option wherever a name alone would decide the answer.
 */
public final class TagRules {
    /** The names that give a score unless the caller chooses one, the likeliest first. */
    public static final List<String> SCORE_NAMES = List.of("score", "confidence", "conf");

    /** As a value of {@code groupColumn}, it takes each file's own groups, and so a file may have none. */
    public static final String GROUP = "group";

    /** These two match folded names. */
    private static final Pattern LIKE_SCORE = Pattern.compile(
            ".*(?:(?<!under)score|confidence|probabilit(?:y|ie)|likelihood|objectness|certainty)s?(?:\\W.*|value|pct|percent)?|(?:det|detection|pred|class|cls|obj|box|bbox|max)?\\.?(?:conf|prob|proba)s?(?:\\W.*)?");

    private static final Pattern LIKE_IMAGE = Pattern.compile(
            "(?:source|src|video)?(?:image|img|frame|photo|picture|file|page|slide|video)s?\\.?(?:id|idx|index|no|nr|num|number|name|path|file|filename|url|key)?");

    private static final String GROUP_VALUE = "group value";

    private final InputFile file;
    private final ReadContext context;
    private final String ignored;

    public TagRules(InputFile file, ReadContext context) {
        this.file = file;
        this.context = context;
        this.ignored = "," + Names.fold(context.options().get(FileOptions.IGNORE_COLUMNS, "")) + ",";
    }

    /** Whether {@code ignoreColumns} lists the name, which may itself have a comma. */
    public boolean isIgnored(String name) {
        context.budget().spend(ignored.length());
        return ignored.length() > 2 && ignored.contains("," + Names.fold(name) + ",");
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
        return seeksScores()
                && !isIgnored(name)
                && LIKE_SCORE.matcher(Names.fold(name)).matches();
    }

    /** Whether a name that is not used might tell apart the images within which shapes are to be matched. */
    public boolean mayBeImage(String name) {
        return context.matches()
                && seeksGroups()
                && !isIgnored(name)
                && LIKE_IMAGE.matcher(Names.fold(name)).matches();
    }

    public void askForScore(String name) {
        context.ambiguities()
                .add(
                        file,
                        Quote.of(name) + " may hold the scores. Add scoreColumn=" + Ambiguities.typed(name)
                                + " to rank the shapes by it, or scoreColumn= to take them in the order of the file.");
    }

    /** For a value under one of {@link #SCORE_NAMES}. */
    public void askForNumber(String value, String place) {
        context.ambiguities()
                .add(
                        file,
                        "The score " + Quote.of(value) + (place.isEmpty() ? "" : " (" + place + ")")
                                + " is not a number. Write one such as 0.93 or 93%, or add scoreColumn= to take the shapes in the order of the file.");
    }

    public void askForGroup(String name) {
        context.ambiguities()
                .add(
                        file,
                        Quote.of(name) + " is not the same for all shapes. Add groupColumn=" + Ambiguities.typed(name)
                                + " if only those with the same value are to meet, or groupColumn= if all are.");
    }

    /** Notes that the file has what {@code groupColumn} asks for, or has no record to show that it lacks it. */
    public void declareGroups() {
        context.declarations().putIfAbsent(Declarations.GROUP_COLUMN, "");
    }

    /**
     * Asks about groups that only the name {@link #GROUP} gave, unless all the files that have it hold one and the same.
     *
     * @param first the group of its first record, or empty
     * @param varies whether another record has another
     */
    public void checkNamedGroups(String name, String first, boolean varies) {
        String earlier = context.declarations().putIfAbsent(GROUP_VALUE, first);
        if (varies || (earlier != null && !earlier.equals(first))) {
            askForGroup(name);
        }
    }

    /** A number, or a percentage with either decimal mark; else NaN. */
    public static double score(String text) {
        boolean percent = text.endsWith("%");
        String number =
                percent ? text.substring(0, text.length() - 1).replace(',', '.').replaceAll("\\h", "") : text;
        double value = NumberText.parseOrNaN(number.toCharArray(), 0, number.length(), '.');
        return percent ? value / 100 : value;
    }

    /** The group of several values, in which a comma or a backslash is escaped; null if all are missing. */
    public static @Nullable String group(List<@Nullable String> values) {
        if (values.stream().allMatch(Objects::isNull)) {
            return null;
        }
        return values.stream()
                .map(value -> value == null ? "" : value.replace("\\", "\\\\").replace(",", "\\,"))
                .collect(Collectors.joining(","));
    }
}
