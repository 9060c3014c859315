package dev.hitbox.web.admission;

import java.nio.channels.SocketChannel;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The socket of one request. There is none under HTTP/2, whose requests share one.
 *
 * @param isClosedByClient reads ahead, without blocking and without losing bytes, to see whether the input has ended
 */
public record ClientSocket(SocketChannel channel, BooleanSupplier isClosedByClient) {
    private static final ThreadLocal<@Nullable ClientSocket> CURRENT = new ThreadLocal<>();

    public static void setCurrent(@Nullable ClientSocket socket) {
        CURRENT.set(socket);
    }

    /** That of the request which this thread is serving. */
    static @Nullable ClientSocket current() {
        return CURRENT.get();
    }
}
