package dev.hitbox.io;

import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.option.Option;
import java.util.List;
import java.util.stream.Stream;

/** Picks the format of a file. */
public final class ShapeSourceRegistry {
    private final List<ShapeSource> all;
    private final ShapeSource fallback;
    private final List<Option<?>> options;

    /**
     * @param all asked in this order, so binary formats go first: the others decode the file as text
     * @param fallback the API's own JSON, which explains a file that no format recognises
     */
    public ShapeSourceRegistry(List<ShapeSource> all, ShapeSource fallback) {
        this.all = all;
        this.fallback = fallback;
        this.options = Stream.<Option<?>>concat(
                        all.stream().flatMap(source -> source.options().stream()),
                        Stream.of(InvalidOutlines.OPTION, FileOptions.CHARSET))
                .distinct()
                .toList();
    }

    List<ShapeSource> all() {
        return all;
    }

    /** The options of all the formats. */
    public List<Option<?>> options() {
        return options;
    }

    ShapeSource sourceOf(InputFile file) {
        return all.stream()
                .filter(source -> source.recognises(file))
                .findFirst()
                .orElse(fallback);
    }

    /** Whether a body is to be read as a request's JSON object, rather than as a file of shapes. */
    boolean isRequest(InputFile body) {
        return sourceOf(body).equals(fallback) && !body.jsonHead().isList();
    }
}
