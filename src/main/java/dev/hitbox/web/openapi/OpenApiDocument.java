package dev.hitbox.web.openapi;

import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.examples.Example;
import io.swagger.v3.oas.models.media.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.customizers.ServerBaseUrlCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.util.UriComponentsBuilder;

/** Gives springdoc the description in the {@code openapi} folder, with the files that it names as examples filled in. */
@Configuration(proxyBeanMethods = false)
final class OpenApiDocument {
    @Bean
    OpenAPI openApi() {
        OpenAPI api = Json.mapper().convertValue(OpenApiFiles.merged(), OpenAPI.class);
        api.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .flatMap(operation -> Stream.ofNullable(operation.getRequestBody()))
                .flatMap(body -> body.getContent().values().stream())
                .forEach(form -> Objects.requireNonNullElse(form.getExamples(), Map.<String, Example>of())
                        .forEach((file, example) -> example.setValue(valueOf(file))));
        return api;
    }

    /**
     * The server is only a path, such as a context path or a forwarded prefix. Behind a proxy, the scheme and host that
     * the service sees are not the caller's.
     */
    @Bean
    ServerBaseUrlCustomizer pathOnly() {
        return (url, request) -> {
            String path = UriComponentsBuilder.fromUriString(url).build().getPath();
            return path == null || path.isEmpty() ? "/" : path;
        };
    }

    /** Swagger's reader makes an object of a schema without a type, but a shape's {@code data} may be any value. */
    @Bean
    OpenApiCustomizer untypedData() {
        return api -> api.getComponents().getSchemas().values().forEach(OpenApiDocument::untypeData);
    }

    private static void untypeData(Schema<?> schema) {
        if (schema.getProperties() != null) {
            schema.getProperties()
                    .computeIfPresent("data", (name, data) -> new Schema<>().description(data.getDescription()));
        }
    }

    private static Object valueOf(String file) {
        String text = resource("examples/" + file);
        return file.endsWith(".json") ? Json.mapper().readValue(text, Object.class) : text;
    }

    static String resource(String path) {
        try {
            return new ClassPathResource(path).getContentAsString(StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
