package dev.hitbox.web.security;

import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.web.problem.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsUtils;

/**
 * Lets pages of the allowed origins read answers and problems. Spring's filter would also refuse other origins'
 * requests, and behind a proxy that ends TLS it takes the playground's for such.
 */
@Component
@Order(CorsFilter.ORDER)
final class CorsFilter extends HttpFilter {
    /** After requests are timed, and before keys are checked: a browser sends none with a preflight. */
    static final int ORDER = 0;

    private static final long serialVersionUID = 1;

    private final transient CorsConfiguration origins = new CorsConfiguration();
    private final boolean enabled;

    CorsFilter(HitboxProperties properties) {
        origins.setAllowedOriginPatterns(properties.cors().allowedOrigins());
        enabled = !properties.cors().allowedOrigins().isEmpty();
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        boolean allowed = enabled && allow(request, response);
        if (!CorsUtils.isPreFlightRequest(request)) {
            chain.doFilter(request, response);
        } else if (allowed) {
            answerPreflight(request, response);
        } else {
            new Problem(
                            HttpStatus.FORBIDDEN,
                            "Pages of this origin may not call. Add it to hitbox.cors.allowed-origins.")
                    .send(response);
        }
    }

    private boolean allow(HttpServletRequest request, HttpServletResponse response) {
        response.addHeader(HttpHeaders.VARY, HttpHeaders.ORIGIN);
        String origin = origins.checkOrigin(request.getHeader(HttpHeaders.ORIGIN));
        if (origin != null) {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            response.setHeader(
                    HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS,
                    "Hitbox-Scene, Hitbox-Warning, Retry-After, X-Request-Id");
        }
        return origin != null;
    }

    private static void answerPreflight(HttpServletRequest request, HttpServletResponse response) {
        response.setStatus(HttpStatus.NO_CONTENT.value());
        response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST");
        response.setHeader(
                HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS,
                request.getHeader(HttpHeaders.ACCESS_CONTROL_REQUEST_HEADERS));
        response.setHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "3600");
    }
}
