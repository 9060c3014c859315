package dev.hitbox.web.tomcat;

import dev.hitbox.ops.RequestId;
import dev.hitbox.ops.Shutdown;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.http.HttpHeaders;

/** Gives every request its id and every answer its headers. Unlike a filter, it also sees what Tomcat refuses. */
final class ResponseHeadersValve extends ValveBase {
    private final Shutdown shutdown;

    ResponseHeadersValve(Shutdown shutdown) {
        super(true);
        this.shutdown = shutdown;
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        response.setHeader(RequestId.HEADER, RequestId.begin(request.getHeader(RequestId.HEADER)));
        response.setHeader("X-Content-Type-Options", "nosniff");
        if (shutdown.hasBegun()) {
            // The client's next request then goes to another replica, rather than down a connection about to close.
            response.setHeader(HttpHeaders.CONNECTION, "close");
        }
        try {
            getNext().invoke(request, response);
        } finally {
            RequestId.end();
        }
    }
}
