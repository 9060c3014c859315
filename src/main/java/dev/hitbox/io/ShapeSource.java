package dev.hitbox.io;

import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import java.util.List;

/** A file format that holds a list of shapes. Implementations are stateless, and are listed in {@code ShapeSources}. */
public interface ShapeSource {
    /** For messages, as in "a CSV". */
    String description();

    /** The options that bear on this format. Every route that takes files takes them. */
    List<Option<?>> options();

    /** Whether an option with this value has an effect on a file of this format. */
    default boolean takes(Option<?> option, String value) {
        return options().contains(option);
    }

    /** Decides by the content, since clients only guess at a type, and consumes none of it. */
    boolean recognises(InputFile file);

    /** Whether a file of this format that is cut short can be told from a smaller one. */
    default boolean marksItsEnd() {
        return true;
    }

    /** Whether a file of this format may name others, which are then uploaded beside it. */
    default boolean hasCompanions() {
        return false;
    }

    /**
     * Hands over the shapes in the order of the file, each counted against the budget. The sink reserves their memory.
     *
     * @throws dev.hitbox.error.InvalidInputException naming the record and the remedy
     */
    void read(InputFile file, ReadContext context, ShapeSink sink);
}
