package dev.hitbox.io.csv;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.Uploads;
import java.util.ArrayList;
import java.util.List;

/** What reading a table gave. In the text, ¶ ends a line. */
record Csv(List<TaggedShape> tagged, List<String> warnings) {
    static Csv read(String text) {
        return read(text, CsvOptions.NONE);
    }

    static Csv read(String text, CsvOptions options) {
        var shapes = new ArrayList<TaggedShape>();
        var warnings = new Warnings();
        CsvShapes.read(Uploads.of(text.replace('¶', '\n')), options, Budget.standard(), warnings, shapes::add);
        return new Csv(shapes, warnings.list());
    }

    static InvalidInputException refusal(String text) {
        return catchThrowableOfType(InvalidInputException.class, () -> read(text));
    }

    List<Shape> shapes() {
        return tagged.stream().map(TaggedShape::shape).toList();
    }
}
