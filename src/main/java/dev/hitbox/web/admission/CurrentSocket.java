package dev.hitbox.web.admission;

import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** The socket of the request that this thread is serving. There is none under HTTP/2, whose requests share one. */
public final class CurrentSocket {
    private static final ThreadLocal<@Nullable SocketChannel> CURRENT = new ThreadLocal<>();

    private CurrentSocket() {}

    public static void set(@Nullable SocketChannel socket) {
        CURRENT.set(socket);
    }

    static @Nullable SocketChannel get() {
        return CURRENT.get();
    }
}
