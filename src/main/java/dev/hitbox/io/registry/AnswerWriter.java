package dev.hitbox.io.registry;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.option.Options;
import java.io.OutputStream;

/** Writes one route's answer, which is a query and its result, in one format. */
@FunctionalInterface
public interface AnswerWriter<Q, R> {
    /** Does whatever can fail or warn, and returns the rest. */
    Content prepare(Q query, R result, Options options, RequestContext context);

    /** An answer's bytes. Unless its format is streamed, it may be written twice, and gives the same each time. */
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream stream);
    }
}
