package dev.hitbox.web.openapi;

import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.registry.ResponseFormat;
import dev.hitbox.io.registry.Route;
import dev.hitbox.io.registry.Routes;
import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType;
import dev.hitbox.query.pairs.Field;
import dev.hitbox.value.Names;
import dev.hitbox.value.NumberText;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.BooleanSchema;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.MapSchema;
import io.swagger.v3.oas.models.media.NumberSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/**
 * Describes each route's options from their declarations: those of its query as fields of its JSON body, and the others
 * as query parameters. Where the body may be a file, all are query parameters too.
 */
@Component
final class OptionDescriptions implements OpenApiCustomizer {
    @Override
    public void customise(OpenAPI api) {
        for (Route<?, ?> route : Routes.ALL) {
            Operation operation =
                    Objects.requireNonNull(api.getPaths().get(route.path())).getPost();
            var inQuery = new LinkedHashSet<>(route.answerOptions());
            if (route.bodyField() != null) {
                inQuery.addAll(route.queryOptions());
            }
            route.queryOptions().stream().filter(Field.OPTION::equals).forEach(inQuery::add);
            inQuery.addAll(route.fileOptions());
            boolean hasLists = route != Routes.IMPORT && !route.sceneOptions().isEmpty();
            if (hasLists) {
                inQuery.addAll(route.sceneOptions());
            }
            operation.setParameters(inQuery.stream()
                    .map(option -> parameter(option, route, api.getComponents()))
                    .collect(Collectors.toCollection(ArrayList::new)));
            if (hasLists) {
                operation.addParametersItem(perList(route.fileFields()));
            }
            if (route != Routes.IMPORT) {
                Schema<?> body = jsonBody(operation, api.getComponents());
                route.queryOptions()
                        .forEach(option -> body.addProperty(option.name(), field(option, api.getComponents())));
            }
        }
    }

    /** The schema of the JSON body or, if that extends another, the part that it adds. */
    private static Schema<?> jsonBody(Operation operation, Components components) {
        String ref = Objects.requireNonNull(
                        operation.getRequestBody().getContent().get(MediaType.APPLICATION_JSON_VALUE))
                .getSchema()
                .get$ref();
        return Objects.requireNonNull(components.getSchemas().get(ref.substring(ref.lastIndexOf('/') + 1)));
    }

    private static Parameter parameter(Option<?> option, Route<?, ?> route, Components components) {
        Schema<?> schema = option.equals(ResponseFormat.OPTION)
                ? words(route.formats().stream().map(Names::label).toList())
                : scalar(option.type(), description(option), components);
        return new QueryParameter()
                .name(Objects.requireNonNullElse(option.alias(), option.name()))
                .description(description(option))
                .allowEmptyValue("".equals(option.type().empty()) ? true : null)
                .schema(schema);
    }

    /**
     * An exploded object is how OpenAPI describes query parameters whose names are not fixed. Without an empty example,
     * Swagger UI sends made-up ones.
     */
    private static Parameter perList(List<String> lists) {
        return new QueryParameter()
                .name("listOptions")
                .description(
                        ("Options for one list, each sent as a parameter of its own. `{\"%s.idColumn\": \"district\"}`"
                                        + " overrides `idColumn` for its files. The lists are `%s`.")
                                .formatted(lists.get(lists.size() - 1), String.join("`, `", lists)))
                .style(Parameter.StyleEnum.FORM)
                .explode(true)
                .example(Map.of())
                .schema(new MapSchema().additionalProperties(new StringSchema()));
    }

    /** Lists are nullable, since generated Java clients would otherwise send an absent one as empty. */
    private static Schema<?> field(Option<?> option, Components components) {
        Schema<?> schema;
        if (option.type() instanceof ValueType.ListOf<?> list) {
            schema = new ArraySchema()
                    .items(scalar(list.item(), "An item of `" + option.name() + "`.", components))
                    .nullable(true);
        } else if (option.type() instanceof ValueType.NamePairs) {
            schema = new ArraySchema()
                    .items(new ArraySchema()
                            .items(new StringSchema())
                            .minItems(2)
                            .maxItems(2))
                    .nullable(true);
        } else {
            schema = scalar(option.type(), description(option), components);
        }
        return schema.get$ref() == null ? schema.description(description(option)) : schema;
    }

    /** The form that a query string takes. A named choice becomes a component, which then carries the description. */
    private static Schema<?> scalar(ValueType<?> type, String description, Components components) {
        if (type instanceof ValueType.Real real) {
            return new NumberSchema()
                    .format("double")
                    .minimum(limit(real.least()))
                    .maximum(limit(real.most()));
        }
        if (type instanceof ValueType.Whole whole) {
            return new IntegerSchema()
                    .format(null)
                    .minimum(limit(whole.least()))
                    .maximum(whole.most() == Integer.MAX_VALUE ? null : limit(whole.most()));
        }
        if (type instanceof ValueType.Choice<?> choice) {
            Schema<?> words = words(choice.names().labels());
            if (choice.schemaName() == null) {
                return words;
            }
            components.addSchemas(choice.schemaName(), words.description(description));
            return new Schema<>().$ref(choice.schemaName());
        }
        return type instanceof ValueType.Flag ? new BooleanSchema() : new StringSchema();
    }

    private static Schema<?> words(List<String> labels) {
        return new StringSchema()._enum(new ArrayList<>(labels));
    }

    /** Null for the limit on all numbers, which the document states once. */
    private static @Nullable BigDecimal limit(double value) {
        return Math.abs(value) < Coordinates.MAX_MAGNITUDE ? new BigDecimal(NumberText.text(value)) : null;
    }

    /** The default is given in words, since generated clients would send a {@code default} with every request. */
    private static String description(Option<?> option) {
        Object fallback = option.fallback();
        if (fallback instanceof Number number) {
            return option.text() + " The default is " + NumberText.text(number.doubleValue()) + ".";
        }
        return fallback instanceof Enum<?> choice
                ? option.text() + " The default is `" + Names.label(choice) + "`."
                : option.text();
    }
}
