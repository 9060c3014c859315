package dev.hitbox.bench;

import dev.hitbox.HitboxApplication;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The whole service on a loopback port of this JVM, started when first needed. */
final class Server {
    private static ConfigurableApplicationContext context;

    private Server() {}

    static String url(String path) {
        if (context == null) {
            context = SpringApplication.run(
                    HitboxApplication.class,
                    "--server.port=0",
                    "--server.address=127.0.0.1",
                    "--logging.level.root=error");
        }
        return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path;
    }

    static byte[] post(String path, String contentType, byte[] body) {
        try {
            var connection = (HttpURLConnection) URI.create(url(path)).toURL().openConnection(Proxy.NO_PROXY);
            connection.setDoOutput(true);
            connection.setFixedLengthStreamingMode(body.length);
            connection.setRequestProperty("Content-Type", contentType);
            connection.setRequestProperty("Accept", "application/json");
            connection.getOutputStream().write(body);
            return connection.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void stop() {
        if (context != null) {
            context.close();
        }
    }
}
