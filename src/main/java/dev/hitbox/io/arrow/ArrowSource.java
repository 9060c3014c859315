package dev.hitbox.io.arrow;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.option.Option;
import java.util.List;

/** An Arrow IPC stream or file, with a shape in each row and the columns of a CSV. */
public final class ArrowSource implements ShapeSource {
    @Override
    public String description() {
        return "Arrow";
    }

    @Override
    public List<Option<?>> options() {
        return TableOptions.OPTIONS;
    }

    @Override
    public boolean recognises(InputFile file) {
        return file.startsWith(0xFF, 0xFF, 0xFF, 0xFF) || isFileFormat(file);
    }

    private static boolean isFileFormat(InputFile file) {
        return file.startsWith('A', 'R', 'R', 'O', 'W', '1', 0, 0);
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        var options = new TableOptions(context);
        try {
            if (isFileFormat(file) && !file.startsWith('A', 'R', 'R', 'O', 'W', '1', 0, 0, 0xFF, 0xFF, 0xFF, 0xFF)) {
                throw InvalidInputException.of("This Arrow file holds no IPC stream, and could be read only from its"
                        + " footer. Write a stream instead, as with Polars' write_ipc_stream.");
            }
            var stream = new IpcReader(file.bytes(), isFileFormat(file), context.budget());
            new ArrowTable(file, stream, context).read(options, sink);
        } catch (InvalidInputException e) {
            throw file.withName(e);
        }
    }
}
