package dev.hitbox.service;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.shape.ShapeListBuilder;
import java.util.List;
import org.springframework.stereotype.Service;

/** Turns files of any registered format into the shapes that the other routes take. */
@Service
public final class ImportService {
    public List<TaggedShape> shapes(RequestInput input) {
        if (!input.hasFile(RequestInput.FILE)) {
            throw InvalidInputException.of("Send each file as a part named file, as in: curl -F file=@level.tmx");
        }
        var shapes = new ShapeListBuilder(input.context().budget());
        try {
            input.readAllFiles(shapes);
        } catch (LimitException refusal) {
            throw refusal.whileReading();
        }
        input.warnOfUnusedOptions();
        return shapes.build();
    }
}
