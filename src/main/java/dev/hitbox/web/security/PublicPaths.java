package dev.hitbox.web.security;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointProperties;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletPath;
import org.springframework.core.env.Environment;
import org.springframework.http.server.PathContainer;
import org.springframework.stereotype.Component;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** The allowlist of what may be read without a key: health, the playground, Swagger UI and the OpenAPI document. */
@Component
final class PublicPaths {
    private final List<PathPattern> patterns;

    PublicPaths(DispatcherServletPath servlet, WebEndpointProperties endpoints, Environment environment) {
        String health =
                endpoints.getBasePath() + "/" + endpoints.getPathMapping().getOrDefault("health", "health");
        String document = environment.getProperty("springdoc.api-docs.path", "/v3/api-docs");
        String swaggerUi = environment.getProperty("springdoc.swagger-ui.path", "/swagger-ui.html");
        String swaggerFolder = swaggerUi.substring(0, swaggerUi.lastIndexOf('/') + 1);
        patterns = Stream.of(
                        health + "/**",
                        "/livez",
                        "/readyz",
                        "/",
                        "/index.html",
                        "/playground/**",
                        document + "/**",
                        document + ".yaml",
                        swaggerUi,
                        swaggerFolder + "swagger-ui/**",
                        "/webjars/**")
                .map(servlet::getRelativePath)
                .map(PathPatternParser.defaultInstance::parse)
                .toList();
    }

    /** Spring routes by the path as sent, and Tomcat by the normalised one, so only a path on which they agree is open. */
    boolean allows(HttpServletRequest request) {
        String path = request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
        return (request.getMethod().equals("GET") || request.getMethod().equals("HEAD"))
                && request.getRequestURI().equals(request.getContextPath() + path)
                && patterns.stream().anyMatch(pattern -> pattern.matches(PathContainer.parsePath(path)));
    }
}
