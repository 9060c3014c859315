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
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Asks for a key, if any are configured, for everything but the {@link PublicPaths}. */
@Component
@Order(CorsFilter.ORDER + 1)
final class ApiKeyFilter extends HttpFilter {
    private static final long serialVersionUID = 1;
    private static final String SCHEME = "Bearer ";
    private static final String REMEDY =
            "Send a valid API key in the header Authorization: Bearer <key>. In Swagger UI, press Authorize.";

    private final transient List<byte[]> keys;
    private final transient PublicPaths publicPaths;

    ApiKeyFilter(HitboxProperties properties, PublicPaths publicPaths) {
        keys = properties.apiKeys().stream().map(ApiKeyFilter::bytes).toList();
        this.publicPaths = publicPaths;
        if (keys.stream().anyMatch(key -> key.length == 0)) {
            throw new IllegalArgumentException("hitbox.api-keys has an empty key. Remove it, or the stray comma.");
        }
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String token = bearerToken(request);
        if (keys.isEmpty() || publicPaths.allows(request) || (token != null && isKey(token))) {
            chain.doFilter(request, response);
            return;
        }
        // RFC 6750, section 3.1: a request without a token gets no error code.
        response.setHeader(
                HttpHeaders.WWW_AUTHENTICATE,
                "Bearer realm=\"hitbox\"" + (token == null ? "" : ", error=\"invalid_token\""));
        new Problem(HttpStatus.UNAUTHORIZED, REMEDY).send(response);
    }

    private static @Nullable String bearerToken(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        return StringUtils.startsWithIgnoreCase(header, SCHEME) ? header.substring(SCHEME.length()) : null;
    }

    /** Takes a time that depends only on the length of the token and on the number of keys. */
    private boolean isKey(String token) {
        byte[] sent = bytes(token);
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
