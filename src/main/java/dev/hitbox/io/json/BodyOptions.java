package dev.hitbox.io.json;

import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import java.util.EnumSet;
import java.util.Set;

/** Reads the options that a request gives in its body, as the text that the query string would hold. */
final class BodyOptions {
    private final JsonIn in;
    private final Options options;
    private final Set<Option> seen = EnumSet.noneOf(Option.class);

    BodyOptions(JsonIn in, Options options) {
        this.in = in;
        this.options = options;
    }

    void read(Option option) {
        if (!seen.add(option)) {
            throw in.duplicate(option.label());
        }
        if (option.isList() && in.isList()) {
            options.putFromBody(option, String.join(",", in.list(JsonIn.BYTES_PER_NAME, in::name)), in.pointer());
            return;
        }
        if (in.parser().currentToken().isStructStart()
                || (in.parser().getStringLength() == 0 && !option.takesNames())) {
            throw in.expected("one word or number");
        }
        if (!in.isNull()) {
            options.putFromBody(option, in.parser().getString(), in.pointer());
        }
    }
}
