package dev.hitbox.io.coco;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Declarations;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.Properties;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.option.Option;
import dev.hitbox.value.Names;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A file's images or its categories: the names that its ids stand for. Each export may number them anew. */
final class Catalog {
    /**
     * @param idKey the key under which an annotation has the id
     * @param nameKey the key under which an entry has its name
     * @param column the value of {@code option} that asks for the names
     */
    record Kind(String noun, String idKey, String nameKey, Option<String> option, String column) {
        static final Kind IMAGE = new Kind("image", "image_id", "file_name", FileOptions.GROUP_COLUMN, "file_name");
        static final Kind CATEGORY = new Kind("category", "category_id", "name", FileOptions.LAYER_COLUMN, "category");
    }

    /** In this table, and twice among the request's declarations. */
    private static final int COPIES = 4;

    private final Kind kind;
    private final ReadContext context;
    private final Map<String, String> names = new LinkedHashMap<>();
    private final boolean byId;
    private final boolean byName;

    Catalog(Kind kind, ReadContext context) {
        this.kind = kind;
        this.context = context;
        String column = context.options().find(kind.option());
        this.byId = column == null;
        this.byName = column != null && Names.fold(column).equals(Names.fold(kind.column));
    }

    /** Whether the request asks for the names in place of the ids. */
    boolean isByName() {
        return byName;
    }

    /** Reads the list at the cursor. What is no entry with an id and a name says nothing, and is no fault. */
    void read(JsonIn in, Properties properties) {
        if (!in.isList() || !(byId || byName)) {
            in.skip();
            return;
        }
        in.elements(() -> readEntry(in));
        if (byName && !names.isEmpty()) {
            properties.markSeen(kind.column);
        }
    }

    private void readEntry(JsonIn in) {
        if (!in.isObject()) {
            in.skip();
            return;
        }
        String id = null;
        String name = null;
        for (String key = in.nextKey(); key != null; key = in.nextKey()) {
            id = key.equals("id") ? Properties.scalar(in) : id;
            name = key.equals(kind.nameKey) ? Properties.scalar(in) : name;
            in.skip();
        }
        if (id != null && name != null) {
            in.budget().reserve(COPIES * (Tags.bytes(id) + Tags.bytes(name)));
            names.put(id, name);
        }
    }

    /** An annotation's own tag or, where names are asked for and it has none, the name of its id. */
    @Nullable
    String tag(@Nullable String own, @Nullable String id, String pointer) {
        if (!byName || own != null || id == null || names.isEmpty()) {
            return own;
        }
        String name = names.get(id);
        if (name == null) {
            throw InvalidInputException.at(
                    pointer,
                    "No " + kind.noun + " with the id " + Quote.of(id) + " has a " + kind.nameKey
                            + ". Add one, or use the ids with " + kind.option().name() + "=" + kind.idKey + ".");
        }
        return name;
    }

    /** Where ids are compared, asks for an option if an earlier file of the request numbers these otherwise. */
    void checkIds() {
        String conflict = byId ? context.declarations().declare(new Numbering(kind, names)) : null;
        if (conflict != null) {
            context.ambiguities().add(kind.option.fault(conflict));
        }
    }

    private record Numbering(Kind kind, Map<String, String> names) implements Declarations.Comparison {
        @Override
        public @Nullable String conflict(BiFunction<String, String, @Nullable String> earlier) {
            for (var entry : names.entrySet()) {
                String name = earlier.apply(kind.idKey + " " + entry.getKey(), entry.getValue());
                if (name != null && !name.equals(entry.getValue())) {
                    return describe(Quote.of(entry.getKey()) + " is ", entry.getValue(), name);
                }
            }
            for (var entry : names.entrySet()) {
                String id = earlier.apply(kind.nameKey + " " + entry.getValue(), entry.getKey());
                if (id != null && !entry.getValue().equals(names.get(id))) {
                    return describe(Quote.of(entry.getValue()) + " has the id ", entry.getKey(), id);
                }
            }
            return null;
        }

        private String describe(String subject, String here, String earlier) {
            String option = kind.option().name();
            return "The " + kind.noun + " " + subject + Quote.of(here) + " here, but " + Quote.of(earlier)
                    + " in the other file. Add " + option + "=" + kind.column + " to go by the names, or " + option
                    + "=" + kind.idKey + " to go by the ids.";
        }
    }
}
