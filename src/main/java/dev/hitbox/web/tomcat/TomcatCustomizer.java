package dev.hitbox.web.tomcat;

import dev.hitbox.budget.MonotonicClock;
import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.ops.Shutdown;
import org.apache.catalina.Context;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardHost;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** What Tomcat must do differently, and has no Spring Boot property for. */
@Component
final class TomcatCustomizer implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    /** Each connection has one buffer to read and one to write. The larger, the fewer system calls a large body takes. */
    private static final int MIN_BUFFER = 8 << 10;

    private static final int MAX_BUFFER = 64 << 10;

    private final HitboxProperties properties;
    private final Shutdown shutdown;
    private final MonotonicClock clock;

    TomcatCustomizer(HitboxProperties properties, Shutdown shutdown, MonotonicClock clock) {
        this.clock = clock;
        this.properties = properties;
        this.shutdown = shutdown;
    }

    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        factory.setProtocol(HitboxHttpProtocol.class.getName());
        factory.addEngineValves(new ResponseHeadersValve(shutdown), new DrainValve(properties, clock));
        factory.addConnectorCustomizers(TomcatCustomizer::configure);
        factory.addContextCustomizers(TomcatCustomizer::reportProblems);
    }

    private static void configure(Connector connector) {
        // curl -d labels every body a form, which Tomcat would otherwise consume as parameters.
        connector.setParseBodyMethods("");
        var http = (AbstractHttp11Protocol<?>) connector.getProtocolHandler();
        // A client that asks before it sends a large body then hears a refusal without sending it.
        http.setContinueResponseTiming("onRead");
        fitToHeap(http);
    }

    /** The buffers of all connections together get an eighth of the heap. */
    private static void fitToHeap(AbstractHttp11Protocol<?> http) {
        long eachWay = Runtime.getRuntime().maxMemory() / 16;
        http.setMaxConnections((int) Math.min(http.getMaxConnections(), eachWay / MIN_BUFFER));
        long buffer = Math.max(MIN_BUFFER, Math.min(MAX_BUFFER, eachWay / http.getMaxConnections()));
        http.setProperty("socket.appReadBufSize", Long.toString(buffer));
        http.setProperty("socket.appWriteBufSize", Long.toString(buffer));
    }

    private static void reportProblems(Context context) {
        var host = (StandardHost) context.getParent();
        host.setErrorReportValveClass(ProblemValve.class.getName());
        host.getPipeline().addValve(new ProblemValve());
    }
}
