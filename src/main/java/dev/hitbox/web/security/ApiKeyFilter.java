package dev.hitbox.web.security;

import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.web.problem.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointProperties;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Asks for a key, if any are configured, for everything but reading health, the pages and the API's description. */
@Component
@Order(CorsFilter.ORDER + 1)
final class ApiKeyFilter extends HttpFilter {
    private static final long serialVersionUID = 1;
    private static final String SCHEME = "Bearer ";

    private final transient List<byte[]> keys;
    private final String actuator;

    ApiKeyFilter(HitboxProperties settings, WebEndpointProperties endpoints) {
        keys = settings.apiKeys().stream().map(ApiKeyFilter::bytes).toList();
        actuator = endpoints.getBasePath();
        if (keys.stream().anyMatch(key -> key.length == 0)) {
            throw new IllegalArgumentException("hitbox.api-keys has an empty key. Remove it, or the stray comma.");
        }
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (keys.isEmpty() || isOpen(request) || hasKey(request.getHeader(HttpHeaders.AUTHORIZATION))) {
            chain.doFilter(request, response);
        } else {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"hitbox\"");
            new Problem(HttpStatus.UNAUTHORIZED, "Send a valid API key in the header Authorization: Bearer <key>.")
                    .send(response);
        }
    }

    /** No spelling of a path opens a POST. The servlet path is decoded, and free of dots and parameters. */
    private boolean isOpen(HttpServletRequest request) {
        String path = request.getServletPath() + "/";
        boolean reads = request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
        boolean guarded = path.startsWith("/v1/") || path.startsWith(actuator + "/");
        return reads && (!guarded || path.startsWith(actuator + "/health/"));
    }

    /** Takes a time that depends only on the length of what was sent and on the number of keys. */
    private boolean hasKey(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return false;
        }
        byte[] sent = bytes(authorization.substring(SCHEME.length()));
        boolean found = false;
        for (byte[] key : keys) {
            found |= MessageDigest.isEqual(sent, key);
        }
        return found;
    }

    private static byte[] bytes(String key) {
        return key.strip().getBytes(StandardCharsets.UTF_8);
    }
}
