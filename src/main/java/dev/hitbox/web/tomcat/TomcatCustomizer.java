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
    /** An idle connection has 16 KB of buffers, and all of them together get an eighth of the heap. */
    private static final long HEAP_PER_CONNECTION = 128 << 10;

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
        http.setMaxConnections(
                (int) Math.min(http.getMaxConnections(), Runtime.getRuntime().maxMemory() / HEAP_PER_CONNECTION));
    }

    private static void reportProblems(Context context) {
        var host = (StandardHost) context.getParent();
        host.setErrorReportValveClass(ProblemValve.class.getName());
        host.getPipeline().addValve(new ProblemValve());
    }
}
