package dev.hitbox.io;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.option.Options;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link ShapeSource} reads with.
 *
 * @param options with those for the file's list in place of the general ones
 * @param companions the other files that this one may name, such as a map's tilesets
 * @param needsScores false for a list that is never ranked, which may then lack the column that the caller named
 * @param matches whether the request matches or suppresses shapes, so that their scores and images decide the answer
 * @param groupsByStem whether one list is grouped by the names of its files, and another is not
 * @param namedLayers those that the request's filters name, in which a map is then expected to have shapes
 */
public record ReadContext(
        Options options,
        List<Supplier<InputFile>> companions,
        boolean needsScores,
        boolean matches,
        boolean groupsByStem,
        Set<String> namedLayers,
        Budget budget,
        Warnings warnings,
        Declarations declarations,
        Ambiguities ambiguities) {
    /** A group as it is compared. The label file a.txt is to meet what another list says of images/a.jpg. */
    public @Nullable String group(@Nullable String value) {
        return groupsByStem && value != null && InputFile.PICTURE.matcher(value).find()
                ? InputFile.stemOf(value)
                : value;
    }
}
