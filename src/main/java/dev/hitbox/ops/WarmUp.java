package dev.hitbox.ops;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Sends the service requests of its own before it reports ready, so that callers meet loaded, compiled code. */
@Component
final class WarmUp implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

    /** No caller can guess it, and so none can hide from the metrics behind it. */
    private static final String REQUEST_ID = "warm-up-" + UUID.randomUUID();

    private static final int TIMEOUT_MILLIS = 10_000;

    private final HitboxProperties settings;
    private final ServerProperties server;
    private final Environment environment;

    WarmUp(HitboxProperties settings, ServerProperties server, Environment environment) {
        this.settings = settings;
        this.server = server;
        this.environment = environment;
    }

    /** Whether this thread is serving a request of the warm-up. */
    static boolean isBeingServed() {
        return REQUEST_ID.equals(RequestId.current());
    }

    @Override
    public void run(ApplicationArguments arguments) {
        if (settings.warmUp().toMillis() <= 0) {
            return;
        }
        try {
            LOG.info("Warmed up with {} requests", rehearse(WarmUpRequest.round()));
        } catch (IOException | URISyntaxException e) {
            LOG.warn("The warm-up ended early, so the first requests will be slower: {}", e.getMessage());
        }
    }

    private int rehearse(List<WarmUpRequest> round) throws IOException, URISyntaxException {
        long deadline = System.nanoTime() + settings.warmUp().toNanos();
        int sent = 0;
        while (sent < round.size() || System.nanoTime() - deadline < 0) {
            post(round.get(sent++ % round.size()));
        }
        return sent;
    }

    private void post(WarmUpRequest request) throws IOException, URISyntaxException {
        var http = (HttpURLConnection) address(request.route()).toURL().openConnection(Proxy.NO_PROXY);
        http.setDoOutput(true);
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setRequestProperty(HttpHeaders.ACCEPT, "*/*");
        http.setRequestProperty(RequestId.HEADER, REQUEST_ID);
        if (!settings.apiKeys().isEmpty()) {
            http.setRequestProperty(
                    HttpHeaders.AUTHORIZATION,
                    "Bearer " + settings.apiKeys().get(0).strip());
        }
        try (OutputStream body = http.getOutputStream()) {
            body.write(request.body().getBytes(StandardCharsets.UTF_8));
        }
        try (InputStream answer = http.getInputStream()) {
            answer.transferTo(OutputStream.nullOutputStream());
        }
    }

    private URI address(String route) throws URISyntaxException {
        InetAddress bound = server.getAddress();
        InetAddress host = bound == null || bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
        int port = environment.getRequiredProperty("local.server.port", Integer.class);
        String path = environment.getProperty("server.servlet.context-path", "") + route;
        return new URI("http", null, host.getHostAddress(), port, path, null, null);
    }
}
