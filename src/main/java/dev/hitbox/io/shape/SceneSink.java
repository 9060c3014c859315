package dev.hitbox.io.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.FileOptions;
import dev.hitbox.option.Options;
import dev.hitbox.query.pairs.Field;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder;
import dev.hitbox.scene.SceneBuilder.Keep;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The sink that makes a scene, with the attributes that the request's {@code fields} name. */
public final class SceneSink extends SceneBuilder implements ShapeSink {
    private record Data(int row, String json) {}

    private final Budget budget;
    private final Options options;
    private final boolean keepsAll;
    private final boolean mayKeepAny;

    /** A JSON request may give its fields after its shapes, so their data waits until the scene is built. */
    private final List<Data> waiting = new ArrayList<>();

    private final Reservation heldByData;
    private @Nullable Set<String> asked;
    private int inEarlierFiles;

    public SceneSink(Budget budget, Options options, Keep... kept) {
        super(budget, kept);
        this.budget = budget;
        this.options = options;
        keepsAll = List.of(kept).contains(Keep.ATTRIBUTES);
        mayKeepAny = keepsAll || options.known().find(Field.OPTION.name()) != null;
        heldByData = budget.hold(0);
    }

    @Override
    public void add(TaggedShape shape) {
        super.add(shape);
        String data = shape.tags().data();
        if (mayKeepAny && data != null && data.startsWith("{")) {
            heldByData.add(32 + Tags.bytes(data));
            waiting.add(new Data(size() - 1, data));
        }
    }

    @Override
    public boolean keepsAttribute(String name) {
        if (keepsAny()) {
            noteAttribute(name);
        }
        return keepsAll || asked().contains(name);
    }

    /** A table's data repeats its columns as text, so it gives way to them. */
    @Override
    public void putAttribute(String name, int count, IntFunction<@Nullable Object> values) {
        while (!waiting.isEmpty() && waiting.get(waiting.size() - 1).row >= size() - count) {
            waiting.remove(waiting.size() - 1);
        }
        setLast(name, count, values);
    }

    private void setLast(String name, int count, IntFunction<@Nullable Object> values) {
        for (int i = 0, first = size() - count; i < count; i++) {
            budget.spend(16);
            setAttribute(name, first + i, values.apply(i));
        }
    }

    @Override
    public void endFile(String stem) {
        if (!stem.isEmpty() && keepsAttribute(FileOptions.FILE_COLUMN)) {
            setLast(FileOptions.FILE_COLUMN, size() - inEarlierFiles, row -> stem);
        }
        inEarlierFiles = size();
    }

    @Override
    public Scene build() {
        for (Data data : keepsAny() ? waiting : List.<Data>of()) {
            budget.spend(64L + data.json.length());
            DataAttributes.read(data.json, this::keepsAttribute, (name, value) -> setAttribute(name, data.row, value));
        }
        waiting.clear();
        heldByData.close();
        return super.build();
    }

    private boolean keepsAny() {
        return keepsAll || !asked().isEmpty();
    }

    private Set<String> asked() {
        if (asked == null) {
            asked = Field.attributeNames(options);
        }
        return asked;
    }
}
