package dev.hitbox.web.openapi;

import dev.hitbox.io.registry.Routes;
import dev.hitbox.ops.RequestId;
import dev.hitbox.web.http.Call;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.util.Objects;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Declares the headers that all routes share, which OpenAPI can only list response by response. */
@Component
final class ResponseHeaders implements OpenApiCustomizer {
    @Override
    public void customise(OpenAPI api) {
        Stream<ApiResponse> ofRoutes = api.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .flatMap(operation -> operation.getResponses().values().stream());
        Stream.concat(ofRoutes, api.getComponents().getResponses().values().stream())
                .filter(response -> response.get$ref() == null)
                .forEach(ResponseHeaders::declare);
        Routes.ALL.stream()
                .filter(route -> !route.sceneOptions().isEmpty())
                .map(route -> Objects.requireNonNull(api.getPaths().get(route.path()))
                        .getPost()
                        .getResponses()
                        .get("200"))
                .forEach(answer -> declare(Objects.requireNonNull(answer), Call.SCENE_HEADER));
    }

    private static void declare(ApiResponse response) {
        declare(response, RequestId.HEADER);
        if (response.getContent().keySet().stream().anyMatch(type -> !type.endsWith("json"))) {
            declare(response, "Hitbox-Warning");
        }
    }

    private static void declare(ApiResponse response, String header) {
        response.addHeaderObject(header, new Header().$ref(header));
    }
}
