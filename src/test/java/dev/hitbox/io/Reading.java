package dev.hitbox.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.registry.Routes;
import dev.hitbox.io.shape.ShapeSink;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;

/** What reading a file of any format gave. In a text, ¶ ends a line; options are written as in a query string. */
public record Reading(List<TaggedShape> tagged, List<String> warnings) {
    public static Reading of(String text) {
        return of(text, "");
    }

    /** As a query reads it, without data. */
    public static Reading of(String text, String options) {
        return of(bytes(text), options, false, Budget.standard());
    }

    /** As an import reads it. */
    public static Reading withData(String text, String options) {
        return of(bytes(text), options, true, Budget.standard());
    }

    public static Reading of(byte[] file, String query, boolean keepsData, Budget budget) {
        var shapes = new ArrayList<TaggedShape>();
        var sink = new ShapeSink() {
            @Override
            public void add(TaggedShape shape) {
                shapes.add(shape);
            }

            @Override
            public boolean keepsData() {
                return keepsData;
            }
        };
        return new Reading(shapes, into(sink, file, query, budget));
    }

    /** Returns the warnings. */
    public static List<String> into(ShapeSink sink, byte[] file, String query, Budget budget) {
        var warnings = new Warnings();
        RequestInput input = Routes.PAIRS.newInput(new RequestContext(budget, warnings));
        for (String option : query.isEmpty() ? new String[0] : query.split("&", -1)) {
            input.options().putFromQuery(option.split("=", 2)[0], option.split("=", 2)[1]);
        }

        input.addFile("shapes", () -> input.open("shapes", null, new ByteArrayInputStream(file), null));
        input.checked(() -> input.readFile("shapes", sink));
        return warnings.list();
    }

    public static InvalidInputException refusal(String text) {
        return refusal(text, "");
    }

    public static InvalidInputException refusal(String text, String options) {
        return catchThrowableOfType(InvalidInputException.class, () -> of(text, options));
    }

    public static byte[] bytes(String text) {
        return text.replace('¶', '\n').getBytes(UTF_8);
    }

    public List<Shape> shapes() {
        return tagged.stream().map(TaggedShape::shape).toList();
    }

    public List<Tags> tags() {
        return tagged.stream().map(TaggedShape::tags).toList();
    }
}
