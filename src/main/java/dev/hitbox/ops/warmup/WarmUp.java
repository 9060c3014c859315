package dev.hitbox.ops.warmup;

import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.ops.RequestId;
import dev.hitbox.service.SceneService;
import java.io.IOException;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Sends the service requests of its own before it reports ready, so that callers meet loaded, compiled code. */
@Component
final class WarmUp implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

    private final HitboxProperties properties;
    private final ServerProperties server;
    private final SslBundles bundles;
    private final Environment environment;
    private final SceneService scenes;

    WarmUp(
            HitboxProperties properties,
            ServerProperties server,
            SslBundles bundles,
            Environment environment,
            SceneService scenes) {
        this.scenes = scenes;
        this.bundles = bundles;
        this.properties = properties;
        this.server = server;
        this.environment = environment;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        if (properties.warmUp().toMillis() <= 0) {
            return;
        }
        try {
            var client = new LoopbackClient(server, bundles, environment);
            int sent = repeat(WarmUpRequest.round(), properties.warmUp(), client);
            LOG.info("Warmed up with {} requests", sent + repeat(ofScene(), properties.sceneWarmUp(), client));
        } catch (IOException | GeneralSecurityException | URISyntaxException e) {
            LOG.warn("The warm-up ended early, so the first requests will be slower: {}", e.getMessage());
        }
    }

    /** Points in one named scene, if there is any. A scene with groups would refuse points without. */
    private List<WarmUpRequest> ofScene() {
        return scenes.all().stream()
                .filter(scene -> scene.shapes().extent() != null
                        && scene.shapes().groups().count() == 1)
                .findFirst()
                .map(WarmUpRequest::pointsIn)
                .orElse(List.of());
    }

    /**
     * Sends the round again and again until the time is up, and returns the number of requests. One that is over the
     * configured limits is not sent again.
     */
    private int repeat(List<WarmUpRequest> round, Duration time, LoopbackClient client) throws IOException {
        var headers = new HashMap<>(Map.of(HttpHeaders.ACCEPT, "*/*", RequestId.HEADER, RequestId.WARM_UP));
        if (!properties.apiKeys().isEmpty()) {
            headers.put(
                    HttpHeaders.AUTHORIZATION,
                    "Bearer " + properties.apiKeys().get(0).strip());
        }
        long deadline = System.nanoTime() + time.toNanos();
        var queue = new ArrayDeque<>(round);
        int sent = 0;
        for (; !queue.isEmpty() && (sent == 0 || System.nanoTime() - deadline < 0); sent++) {
            WarmUpRequest request = queue.remove();
            if (client.post(request.route(), headers, request.body())) {
                queue.add(request);
            }
        }
        return sent;
    }
}
