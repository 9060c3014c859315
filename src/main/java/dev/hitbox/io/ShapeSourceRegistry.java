package dev.hitbox.io;

import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.option.Option;
import java.util.List;
import java.util.stream.Stream;

/**
 * Picks the format of a file.
 *
 * @param all asked in this order, so binary formats go first: the others decode the file as text
 * @param fallback the API's own JSON, which explains a file that no format recognises
 * @param options those of all the formats
 */
public record ShapeSourceRegistry(List<ShapeSource> all, ShapeSource fallback, List<Option<?>> options) {
    public static ShapeSourceRegistry of(List<ShapeSource> all, ShapeSource fallback) {
        Stream<Option<?>> own = all.stream().flatMap(source -> source.options().stream());
        Stream<Option<?>> shared = Stream.of(InvalidOutlines.OPTION, FileOptions.CHARSET);
        return new ShapeSourceRegistry(
                all, fallback, Stream.concat(own, shared).distinct().toList());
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
