package dev.hitbox.io;

import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.io.value.Names;
import java.util.List;
import java.util.stream.Stream;

/**
 * Picks the format of a file.
 *
 * @param all asked in this order, so binary formats go first: the others decode the file as text
 * @param fallback the API's own JSON, which explains a file that no format recognises
 */
public record ShapeSourceRegistry(List<ShapeSource> all, ShapeSource fallback) {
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

    /** Every option that a route takes: its own and, if it takes files, those of the formats. */
    public Names<Option> optionsOf(RequestReader<?> route) {
        Stream<Option> ofFormats = route.fileFields().isEmpty()
                ? Stream.empty()
                : Stream.concat(all.stream().flatMap(source -> source.options().stream()), Stream.of(Option.CHARSET));
        return Options.named(Stream.concat(route.options().stream(), ofFormats).toArray(Option[]::new));
    }
}
