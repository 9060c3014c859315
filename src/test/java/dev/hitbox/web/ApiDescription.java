package dev.hitbox.web;

import com.networknt.schema.Error;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI document as it is served. */
final class ApiDescription {
    static final JsonMapper JSON = JsonMapper.shared();
    static final JsonNode SERVED =
            JSON.readTree(Service.shared().given().get("/v3/api-docs").asByteArray());

    /** OpenAPI 3.0's schemas are those of draft 4, with keywords that do not bear on these checks. */
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_4);

    private ApiDescription() {}

    record Example(String route, String mediaType, String file, JsonNode value) {
        JsonNode operation() {
            return SERVED.get("paths").get(route).get("post");
        }

        String body() {
            return value.isString() ? value.asString() : value.toString();
        }

        @Override
        public String toString() {
            return file;
        }
    }

    static Stream<Example> examples() {
        return SERVED.get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .at("/post/requestBody/content")
                        .propertyStream()
                        .flatMap(form -> form.getValue()
                                .path("examples")
                                .propertyStream()
                                .map(example -> new Example(
                                        path.getKey(),
                                        form.getKey(),
                                        example.getKey(),
                                        example.getValue().get("value")))));
    }

    /** How a value departs from a schema, with any field that the schema does not describe counted as a fault. */
    static List<String> faults(JsonNode schema, JsonNode value) {
        ObjectNode root = JSON.createObjectNode();
        root.putArray("allOf").add(schema);
        JsonNode schemas = SERVED.at("/components/schemas").deepCopy();
        schemas.valueStream()
                .filter(each -> each.has("properties") && !each.has("additionalProperties"))
                .forEach(each -> ((ObjectNode) each).put("additionalProperties", false));
        root.set("definitions", schemas);
        String draft4 = root.toString().replace("#/components/schemas/", "#/definitions/");
        return SCHEMAS.getSchema(draft4).validate(value).stream()
                .map(Error::toString)
                .toList();
    }
}
