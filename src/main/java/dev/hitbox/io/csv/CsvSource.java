package dev.hitbox.io.csv;

import dev.hitbox.io.InputFile;
import dev.hitbox.io.Option;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSink;
import dev.hitbox.io.ShapeSource;
import java.util.List;

/** A table with a shape in each row. */
public final class CsvSource implements ShapeSource {
    @Override
    public String description() {
        return "CSV";
    }

    @Override
    public List<Option> options() {
        return CsvOptions.OPTIONS;
    }

    @Override
    public boolean recognises(InputFile file) {
        return file.kind() == InputFile.Kind.TEXT;
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        CsvShapes.read(
                file,
                CsvOptions.of(context.options(), sink.keepsData()),
                context.budget(),
                context.warnings(),
                sink::add);
    }
}
