package dev.hitbox.web;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/**
 * Tomcat's usual protocol, which also tells a request its socket. Only shutting that wakes a thread that waits for its
 * caller: Tomcat ignores interrupts. Public only because Tomcat makes it by name.
 */
public final class SocketKeepingProtocol extends Http11NioProtocol {
    private static final ThreadLocal<@Nullable SocketChannel> CURRENT = new ThreadLocal<>();

    /** That of the request which this thread is serving; null under HTTP/2, whose requests share one. */
    static @Nullable SocketChannel currentSocket() {
        return CURRENT.get();
    }

    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            @Override
            public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                CURRENT.set(((NioChannel) socket.getSocket()).getIOChannel());
                try {
                    return super.service(socket);
                } finally {
                    CURRENT.set(null);
                }
            }
        };
    }
}
