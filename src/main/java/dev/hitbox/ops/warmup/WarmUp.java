package dev.hitbox.ops.warmup;

import dev.hitbox.geometry.Vec;
import dev.hitbox.io.NamedScene;
import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.ops.RequestId;
import dev.hitbox.scene.Scene;
import dev.hitbox.service.SceneService;
import dev.hitbox.value.Names;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    private static final int POINTS_IN_TABLE = 4000;
    private static final int SINGLE_POINTS = 40;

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
            LOG.info("Warmed up with {} requests", repeat(round(), new LoopbackClient(server, bundles, environment)));
        } catch (IOException | GeneralSecurityException | URISyntaxException e) {
            LOG.warn("The warm-up ended early, so the first requests will be slower: {}", e.getMessage());
        }
    }

    /** The usual requests, and points in one named scene. A scene with groups would refuse points without. */
    private List<WarmUpRequest> round() {
        var round = new ArrayList<>(WarmUpRequest.round());
        scenes.all().stream()
                .filter(scene -> scene.shapes().extent() != null
                        && scene.shapes().stream()
                                .allMatch(shape -> shape.tags().group() == null))
                .findFirst()
                .ifPresent(scene -> round.addAll(0, pointsIn(scene)));
        return round;
    }

    private static List<WarmUpRequest> pointsIn(NamedScene scene) {
        Scene shapes = scene.shapes();
        String route = "/v1/pairs?against=" + scene.name() + "&coordinates=" + Names.label(shapes.coordinates());
        List<Vec> points = new Random(1)
                .ints(POINTS_IN_TABLE, 0, shapes.size())
                .mapToObj(row -> shapes.isEmpty(row)
                        ? Vec.ZERO
                        : shapes.shape(row).bounds().center())
                .toList();
        String table = points.stream()
                .map(point -> String.format(Locale.ROOT, "%.6f,%.6f\n", point.x(), point.y()))
                .collect(Collectors.joining("", "x,y\n", ""));
        return Stream.concat(
                        Stream.of(new WarmUpRequest(route + "&format=csv", table.getBytes(StandardCharsets.UTF_8))),
                        points.stream()
                                .limit(SINGLE_POINTS)
                                .map(point -> new WarmUpRequest(
                                        route,
                                        ("[{\"type\":\"point\",\"x\":" + point.x() + ",\"y\":" + point.y() + "}]")
                                                .getBytes(StandardCharsets.UTF_8))))
                .toList();
    }

    /**
     * Sends the round again and again until the time is up, and returns the number of requests. One that is over the
     * configured limits is not sent again.
     */
    private int repeat(List<WarmUpRequest> round, LoopbackClient client) throws IOException {
        var headers = new HashMap<>(Map.of(HttpHeaders.ACCEPT, "*/*", RequestId.HEADER, RequestId.WARM_UP));
        if (!properties.apiKeys().isEmpty()) {
            headers.put(
                    HttpHeaders.AUTHORIZATION,
                    "Bearer " + properties.apiKeys().get(0).strip());
        }
        long deadline = System.nanoTime() + properties.warmUp().toNanos();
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
