package dev.hitbox.io;

import dev.hitbox.option.Option;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one route's input becomes its query.
 *
 * @param options those of its query and of its JSON
 * @param fileFields the lists of shapes that may come as multipart files of that name
 * @param bodyField the one of them that may also be the whole body
 */
public record RequestReader<Q>(
        Function<RequestInput, Q> parser,
        List<Option<?>> options,
        List<String> fileFields,
        @Nullable String bodyField) {

    public static <Q> RequestReader<Q> of(Function<RequestInput, Q> parser) {
        return new RequestReader<>(parser, List.of(), List.of(), null);
    }

    /** The options that name a scene for each of its lists. */
    public List<Option<String>> sceneOptions() {
        return fileFields.stream()
                .filter(field -> !field.equals(RequestInput.MOVERS))
                .map(NamedScene::option)
                .toList();
    }

    public Q read(RequestInput input) {
        return parser.apply(input);
    }

    public RequestReader<Q> withOptions(List<Option<?>> more) {
        return new RequestReader<>(
                parser, Stream.concat(more.stream(), options.stream()).toList(), fileFields, bodyField);
    }

    public RequestReader<Q> withFiles(String... fields) {
        return new RequestReader<>(parser, options, List.of(fields), bodyField);
    }

    /** For a route that always matches shapes by their scores, as others do under the option {@code match}. */
    public RequestReader<Q> matching() {
        Function<RequestInput, Q> marked = input -> {
            input.setMatches();
            return parser.apply(input);
        };
        return new RequestReader<>(marked, options, fileFields, bodyField);
    }

    public RequestReader<Q> withBodyAs(String field) {
        return new RequestReader<>(parser, options, fileFields, field);
    }
}
