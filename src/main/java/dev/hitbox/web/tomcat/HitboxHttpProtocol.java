package dev.hitbox.web.tomcat;

import dev.hitbox.web.admission.ClientSocket;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.coyote.Processor;
import org.apache.coyote.Request;
import org.apache.coyote.UpgradeProtocol;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.coyote.http2.Http2Protocol;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.springframework.http.HttpHeaders;

/** Tomcat's usual protocol, with two changes. Public only because Tomcat makes it by name. */
public final class HitboxHttpProtocol extends Http11NioProtocol {
    /**
     * Tomcat buffers the body of a request that asks for HTTP/2 in cleartext, and answers 413 if it does not fit. Such a
     * request stays on HTTP/1.1 instead, as RFC 9110, section 7.8 allows.
     */
    @Override
    public void addUpgradeProtocol(UpgradeProtocol upgrade) {
        super.addUpgradeProtocol(upgrade instanceof Http2Protocol ? new SmallBodyUpgrade() : upgrade);
    }

    /** Tells each request its socket. Only shutting that wakes a blocked thread: Tomcat ignores interrupts. */
    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            @Override
            public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                ClientSocket.setCurrent(new ClientSocket(
                        ((NioChannel) socket.getSocket()).getIOChannel(), () -> isClosedByClient(socket)));
                try {
                    return super.service(socket);
                } finally {
                    ClientSocket.setCurrent(null);
                }
            }
        };
    }

    /** A byte that this reads is put back, so the rest of a body, or a pipelined request, is not lost. */
    private static boolean isClosedByClient(SocketWrapperBase<?> socket) {
        try {
            var next = new byte[1];
            int count = socket.read(false, next, 0, 1);
            if (count > 0) {
                socket.unRead(ByteBuffer.wrap(next));
            }
            return count < 0;
        } catch (IOException reset) {
            return true;
        }
    }

    private final class SmallBodyUpgrade extends Http2Protocol {
        @Override
        public boolean accept(Request request) {
            return request.getHeader(HttpHeaders.TRANSFER_ENCODING) == null
                    && request.getContentLengthLong() < getMaxSavePostSize()
                    && super.accept(request);
        }
    }
}
