package dev.hitbox.web;

import static dev.hitbox.web.ApiDescription.JSON;
import static dev.hitbox.web.ApiDescription.SERVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.io.registry.Route;
import dev.hitbox.io.registry.Routes;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Holds the API's description to the readers, which list the names that they know when they refuse another. */
class DescribedFieldsTest {
    private static final String STRANGER = "zzzzzzzz";
    private static final Pattern KNOWN = Pattern.compile("Known: ([\\w, ]+)\\.");

    /** The description gives one spelling of a box. */
    private static final Set<String> OTHER_SPELLINGS = Set.of("left", "top", "right", "bottom");

    static Stream<String> routes() {
        return SERVED.get("paths").propertyNames().stream()
                .filter(path -> SERVED.get("paths").get(path).has("post"));
    }

    static Stream<String> jsonRoutes() {
        return routes().filter(route -> !route.equals("/v1/import"));
    }

    @Test
    void anOptionIsDescribedByItsDeclaration() {
        JsonNode pairs = SERVED.requiredAt("/components/schemas/PairsRequest/properties");
        assertThat(pairs.get("minIou")).isEqualTo(JSON.readTree("""
                        {"type": "number", "format": "double", "minimum": 0, "maximum": 1,
                         "description": "Keep only pairs whose `iou` is at least this. The default is 0."}"""));
        assertThat(resolved(pairs.get("touching")).get("enum"))
                .isEqualTo(JSON.valueToTree(List.of("auto", "include", "exclude")));
        assertThat(parameters("/v1/pairs")).contains("format", "cells", "minIou", "idColumn", "merge");
        assertThat(parameters("/v1/overlap")).containsExactly("format", "yAxis");
    }

    @Test
    void everyRouteIsDeclared() {
        assertThat(routes())
                .containsExactlyInAnyOrderElementsOf(
                        Routes.ALL.stream().map(Route::path).toList());
    }

    @ParameterizedTest
    @MethodSource("jsonRoutes")
    void theDescribedFieldsAreThoseThatAreRead(String route) {
        JsonNode request = resolved(body(route));
        Set<String> known = known(Service.shared().post(route, stranger("%s")).asString());
        assertThat(known).containsAll(request.get("properties").propertyNames());
        known.removeAll(
                known(Service.shared().post(route + "?" + STRANGER, "{}").asString()));
        assertThat(request.get("properties").propertyNames()).containsAll(known);
        checkMembers(route, request, "%s");
    }

    @Test
    void theDescribedShapesHaveTheFieldsThatAreRead() {
        var described = new TreeSet<>(OTHER_SPELLINGS);
        for (JsonNode type : SERVED.requiredAt("/components/schemas/Shape/oneOf")) {
            described.addAll(resolved(type).get("properties").propertyNames());
        }
        String answer = Service.shared()
                .post("/v1/pairs", "[{\"type\":\"point\",\"x\":0,\"y\":0,\"" + STRANGER + "\":0}]")
                .asString();
        assertThat(known(answer)).isEqualTo(described);
    }

    /** @param request a request with %s in the place of this object */
    private static void checkMembers(String route, JsonNode object, String request) {
        object.get("properties").propertyStream().forEach(field -> {
            JsonNode schema = resolved(field.getValue());
            String value = "%s";
            for (; schema.has("items"); schema = resolved(schema.get("items"))) {
                value = "[" + value + "]";
            }
            if (schema.has("properties")) {
                String place = request.formatted("{\"" + field.getKey() + "\":" + value + "}");
                assertThat(known(Service.shared().post(route, stranger(place)).asString()))
                        .as("%s %s", route, place)
                        .containsExactlyInAnyOrderElementsOf(
                                schema.get("properties").propertyNames());
                checkMembers(route, schema, place);
            }
        });
    }

    private static String stranger(String request) {
        return request.formatted("{\"" + STRANGER + "\":0}");
    }

    private static Set<String> known(String problem) {
        Matcher list = KNOWN.matcher(JSON.readTree(problem).path("detail").asString(""));
        assertThat(list.find()).as(problem).isTrue();
        return new TreeSet<>(List.of(list.group(1).split(", ")));
    }

    private static Set<String> parameters(String route) {
        return SERVED.get("paths")
                .get(route)
                .at("/post/parameters")
                .valueStream()
                .map(DescribedFieldsTest::resolved)
                .filter(parameter -> parameter.get("in").asString().equals("query"))
                .map(parameter -> parameter.get("name").asString())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static JsonNode body(String route) {
        return SERVED.get("paths").get(route).requiredAt("/post/requestBody/content/application~1json/schema");
    }

    private static JsonNode resolved(JsonNode node) {
        if (node.has("allOf")) {
            return resolved(node.get("allOf").get(0));
        }
        return node.has("$ref")
                ? resolved(SERVED.requiredAt(node.get("$ref").asString().substring(1)))
                : node;
    }
}
