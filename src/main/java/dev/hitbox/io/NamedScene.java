package dev.hitbox.io;

import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Text;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A scene of the configuration, as it was read from one version of its files.
 *
 * @param warnings those of reading it
 * @param declarations what the rest of a request must agree with
 * @param marksItsEnd false if its files would still be valid were they cut short, as a table would
 * @param doubts why its files would be refused in matching or suppression
 */
public record NamedScene(
        String name,
        String version,
        Scene shapes,
        List<String> warnings,
        Declarations declarations,
        boolean marksItsEnd,
        Doubts doubts) {
    public static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

    /** The refusals of the scene as the list that is ranked by score, and as the other; null where it has none. */
    public record Doubts(
            @Nullable String asRanked, @Nullable String asPartners) {
        public static final Doubts NONE = new Doubts(null, null);
    }

    /**
     * The option by which the query string names a scene for a list. It has an alias, since generated clients cannot give
     * a parameter and a part of the form the same name.
     */
    public static Option<String> option(String list) {
        return new Option<>(
                list,
                list + "Scene",
                Text.ANY,
                null,
                "The name of a scene to take as `" + list
                        + "`, which the body then leaves out or empty. `GET /v1/scenes` lists them. `" + list
                        + "=NAME` means the same.");
    }
}
