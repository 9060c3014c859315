package dev.hitbox.io.json;

import dev.hitbox.io.ShapeBuilder;
import dev.hitbox.io.ShapeField;
import dev.hitbox.io.ShapeSchema;
import dev.hitbox.io.Stencil;
import dev.hitbox.io.Stencil.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The stencil for an element of a list, from the comma before it.
 *
 * @param lines the line feeds in it. It has no other line ends.
 */
record JsonStencil(Stencil stencil, int lines) {
    private static final int MAX_MODEL_LENGTH = 1000;

    /** The next member of a flat object. It need not be strict, since the text has been parsed. */
    private static final Pattern MEMBER = Pattern.compile(
            "\\G[\\s,{]*+\"(?<key>\\w++)\"\\s*+:\\s*+(?:\"(?<string>[^\"\\\\]*+)\"|(?<number>-?[0-9][^\\s,}]*+))");

    private static final Pattern LONE_RETURN = Pattern.compile("\r(?!\n)");

    /** Null unless the model is just one shape, of a type, tags and the form's numbers. */
    static @Nullable JsonStencil cut(String model, ShapeSchema form, ShapeBuilder draft) {
        if (model.length() > MAX_MODEL_LENGTH || LONE_RETURN.matcher(model).find()) {
            return null;
        }
        var cutter = new Stencil.Cutter('.', '\\');
        int end = 0;
        for (Matcher member = MEMBER.matcher(model); member.find() && add(member, form, cutter); ) {
            end = member.end();
        }
        if (!model.substring(end).strip().equals("}")) {
            return null;
        }
        cutter.literal(model.substring(end));
        return new JsonStencil(cutter.finish(form, draft), (int)
                model.chars().filter(c -> c == '\n').count());
    }

    /** False if a stencil cannot take this member. */
    private static boolean add(Matcher member, ShapeSchema form, Stencil.Cutter cutter) {
        ShapeField field = ShapeField.NAMES.find(member.group("key"));
        boolean quoted = member.group("string") != null;
        if (field == ShapeField.TYPE) {
            cutter.literal(member.group());
        } else if (field != null && field.isTag()) {
            addHole(member, quoted ? Value.TEXT : Value.INTEGER, field, cutter);
        } else if (field != null && form.requires(field) && !quoted) {
            addHole(member, Value.NUMBER, field, cutter);
        } else {
            return false;
        }
        return true;
    }

    private static void addHole(Matcher member, Value value, ShapeField field, Stencil.Cutter cutter) {
        String group = value == Value.TEXT ? "string" : "number";
        cutter.literal(member.group().substring(0, member.start(group) - member.start()));
        cutter.hole(value, field);
        cutter.literal(member.group().substring(member.end(group) - member.start()));
    }
}
