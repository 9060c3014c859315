package dev.hitbox.io.json;

import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.option.ValueType.ListOf;
import dev.hitbox.option.ValueType.NamePairs;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the options that a request gives in its body: as a list if the type has that form, else as in a query string. */
final class BodyOptions {
    private final JsonIn in;
    private final Options options;
    private final Set<String> seen = new HashSet<>();

    BodyOptions(JsonIn in, Options options) {
        this.in = in;
        this.options = options;
    }

    <T> void read(Option<T> option) {
        if (!seen.add(option.name())) {
            throw in.duplicate(option.name());
        }
        if (!in.isNull()) {
            options.putFromBody(option, value(option.type()));
        }
    }

    @SuppressWarnings("unchecked") // A ListOf is a ValueType of lists.
    private <T> T value(ValueType<T> type) {
        if (in.isList() && type instanceof ListOf<?> list) {
            List<String> items = in.list(JsonIn.BYTES_PER_NAME, in::name);
            return (T) in.placed(() -> list.of(items));
        }
        if (in.isList() && type instanceof NamePairs<T> pairs) {
            return pairs.ofPairs().apply(in.list(2 * JsonIn.BYTES_PER_NAME, this::pair));
        }
        if (in.parser().currentToken().isStructStart() || in.parser().getStringLength() == 0) {
            throw in.expected("one word or number");
        }
        String text = in.parser().getString();
        return in.placed(() -> type.parse(text));
    }

    private Map.Entry<String, String> pair() {
        List<String> names = in.pair("two layers, such as [\"bullet\", \"enemy\"]", in::name);
        return Map.entry(names.get(0), names.get(1));
    }
}
