package dev.hitbox.format.csv;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.hitbox.format.Uploads;
import dev.hitbox.geometry.Shape;
import dev.hitbox.geometry.TaggedShape;
import dev.hitbox.guard.Budget;
import dev.hitbox.guard.InvalidInputException;
import dev.hitbox.guard.Warnings;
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
