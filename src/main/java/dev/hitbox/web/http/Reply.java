package dev.hitbox.web.http;

import dev.hitbox.io.ResponseFormat;
import java.util.function.BiConsumer;

/** The way to answer one request, in the format that its caller asked for. */
public final class Reply<Q, R> {
    private final ResponseFormat format;
    private final BiConsumer<Q, R> sender;

    Reply(ResponseFormat format, BiConsumer<Q, R> sender) {
        this.format = format;
        this.sender = sender;
    }

    public ResponseFormat format() {
        return format;
    }

    public void send(Q query, R result) {
        sender.accept(query, result);
    }
}
