package dev.hitbox.service;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.shape.SceneBuilder;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import org.springframework.stereotype.Service;

/** Loads lists of shapes from files of any registered format. */
@Service
public final class SceneService {
    /** The shapes of a request's files, with their data, as the import route gives them. */
    public Scene imported(RequestInput input) {
        if (!input.hasFile(RequestInput.FILE)) {
            throw InvalidInputException.of("Send each file as a part named file, as in: curl -F file=@level.tmx");
        }
        try {
            return load(input, Keep.DATA);
        } catch (LimitException refusal) {
            throw refusal.whileReading();
        }
    }

    private static Scene load(RequestInput input, Keep... kept) {
        var builder = new SceneBuilder(input.context().budget(), kept);
        input.readAllFiles(builder);
        input.checkUnused();
        return builder.build();
    }
}
