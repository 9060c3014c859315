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
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** Gives springdoc the description in {@code openapi.yaml}, with the files that it names as examples filled in. */
@Configuration(proxyBeanMethods = false)
final class OpenApiDocument {
    @Bean
    OpenAPI openApi() {
        OpenAPI api = Json.mapper().convertValue(parse(resource("openapi.yaml")), OpenAPI.class);
        api.getPaths().values().stream()
                .flatMap(path -> path.getPost().getRequestBody().getContent().values().stream())
                .forEach(form -> Objects.requireNonNullElse(form.getExamples(), Map.<String, Example>of())
                        .forEach((file, example) -> example.setValue(valueOf(file))));
        return api;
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

    /** With SnakeYAML, since Swagger's own reader does not follow anchors and merge keys. */
    private static Object parse(String yaml) {
        var options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        return new Yaml(new SafeConstructor(options)).load(yaml);
    }

    private static Object valueOf(String file) {
        String text = resource("examples/" + file);
        try {
            return file.endsWith(".json") ? Json.mapper().readValue(text, Object.class) : text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String resource(String path) {
        try {
            return new ClassPathResource(path).getContentAsString(StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
