package dev.hitbox.format.json;

import dev.hitbox.format.Field;
import dev.hitbox.format.Form;
import dev.hitbox.format.ShapeDraft;
import dev.hitbox.format.Stencil;
import dev.hitbox.format.Stencil.Value;
import dev.hitbox.query.Scene;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a list of shapes into a scene. Those that are written like one before them go through a {@link Stencil}. */
final class SceneReader {
    /** Cutting a stencil costs as much as parsing a few shapes, and the one in use may no longer fit. */
    private static final int PARSED_PER_CUT = 64;

    private static final int LONGEST_MODEL = 1000;

    /** The next member of a flat object, with its key and its plain string or number. The text is valid JSON. */
    private static final Pattern MEMBER =
            Pattern.compile("\\G[\\s,{]*+\"(\\w++)\"\\s*+:\\s*+(?:\"([^\"\\\\]*+)\"|(-?[0-9][^\\s,}]*+))");

    private static final Pattern LONE_RETURN = Pattern.compile("\r(?!\n)");

    private final SkimmingParser parser;
    private final ShapeReader shapes;
    private final ShapeDraft draft;
    private final Scene scene;
    private @Nullable Stencil stencil;
    private int stencilLines;
    private int parsed;
    private long endOfLast;

    private SceneReader(JsonIn in, ShapeReader shapes) {
        this.parser = in.parser();
        this.shapes = shapes;
        this.draft = new ShapeDraft(in.budget());
        this.scene = new Scene(in.budget());
    }

    static Scene read(JsonIn in, ShapeReader shapes) {
        var reader = new SceneReader(in, shapes);
        in.each(reader::readRun);
        return reader.scene;
    }

    private void readRun() {
        scene.add(shapes.read());
        if (++parsed % PARSED_PER_CUT == 0) {
            adopt(parser.textSince(endOfLast));
        }
        if (stencil != null) {
            parser.skim(stencil, stencilLines, scene::add);
        }
        endOfLast = parser.position();
    }

    /** @param model the shape just read, from the comma before it */
    private void adopt(@Nullable String model) {
        if (model == null
                || model.length() > LONGEST_MODEL
                || LONE_RETURN.matcher(model).find()) {
            return;
        }
        Stencil cut = cut(model, shapes.lastForm());
        if (cut != null) {
            stencil = cut;
            stencilLines = (int) model.chars().filter(c -> c == '\n').count();
        }
    }

    private @Nullable Stencil cut(String model, Form form) {
        var cutter = new Stencil.Cutter('.', '\\');
        int at = 0;
        for (Matcher member = MEMBER.matcher(model); member.find(); at = member.end()) {
            Field field = Field.NAMES.find(member.group(1));
            boolean quoted = member.group(2) != null;
            if (field == Field.TYPE) {
                cutter.literal(member.group());
            } else if (field != null && (field.isTag() || (!quoted && (form.required() & field.bit()) != 0))) {
                cutter.literal(model.substring(at, member.start(quoted ? 2 : 3)));
                cutter.hole(quoted ? Value.TEXT : field.isTag() ? Value.INTEGER : Value.NUMBER, field);
                cutter.literal(quoted ? "\"" : "");
            } else {
                return null;
            }
        }
        cutter.literal(model.substring(at));
        return model.substring(at).strip().equals("}") ? cutter.finish(form, draft) : null;
    }
}
