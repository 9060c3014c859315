package dev.hitbox.web.tomcat;

import dev.hitbox.web.admission.CurrentSocket;
import java.io.IOException;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.SocketWrapperBase;

/**
 * Tomcat's usual protocol, which also tells a request its socket. Only shutting that wakes a thread that waits for its
 * caller: Tomcat ignores interrupts. Public only because Tomcat makes it by name.
 */
public final class SocketKeepingProtocol extends Http11NioProtocol {
    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            @Override
            public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                CurrentSocket.set(((NioChannel) socket.getSocket()).getIOChannel());
                try {
                    return super.service(socket);
                } finally {
                    CurrentSocket.set(null);
                }
            }
        };
    }
}
