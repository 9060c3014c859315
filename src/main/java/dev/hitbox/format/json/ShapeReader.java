package dev.hitbox.format.json;

import dev.hitbox.format.Field;
import dev.hitbox.format.Form;
import dev.hitbox.format.Names;
import dev.hitbox.format.ShapeDraft;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Shape;
import dev.hitbox.geometry.ShapeType;
import dev.hitbox.geometry.TaggedShape;
import dev.hitbox.geometry.Tags;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Fault;
import dev.hitbox.guard.InvalidInputException;
import dev.hitbox.guard.LimitException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads shapes, whose keys may come in any order. One reader serves a whole request. */
final class ShapeReader {
    private static final String IGNORE_HINT = " To drop such keys, set ignoreUnknown; to keep them, put them in data.";

    private final JsonIn in;
    private final StrayKeys strays;
    private final ShapeDraft draft;

    // The shape being read. The sets are of Field bits.
    private @Nullable ShapeType type;
    private @Nullable String id;
    private @Nullable String layer;
    private @Nullable String group;
    private @Nullable String data;
    private @Nullable String unknownKey;
    private int seen;
    private int vertices;

    private Form lastForm = Form.BOX;

    ShapeReader(JsonIn in, StrayKeys strays) {
        this.in = in;
        this.strays = strays;
        this.draft = new ShapeDraft(in.budget());
    }

    TaggedShape read() {
        in.requireObject("a shape such as {\"type\": \"circle\", \"x\": 0, \"y\": 0, \"radius\": 1}");
        draft.clear();
        type = null;
        id = layer = group = data = unknownKey = null;
        seen = vertices = 0;
        for (String key = in.nextKey(); key != null; key = in.nextKey()) {
            Field field = Field.NAMES.find(key);
            if (field == null) {
                skipUnknown(key);
            } else {
                read(field);
            }
        }
        return new TaggedShape(build(), new Tags(id, layer, group, data));
    }

    /** Of the shape last read. */
    Form lastForm() {
        return lastForm;
    }

    private void read(Field field) {
        if ((seen & field.bit()) != 0) {
            throw in.duplicate(field.label());
        }
        seen |= field.bit();
        if (in.isNull()) {
            return;
        }
        switch (field) {
            case TYPE -> type = type(in.text());
            case ID -> id = in.text();
            case LAYER -> layer = in.text();
            case GROUP -> group = in.text();
            case DATA -> data = JsonText.read(in);
            case POINTS -> draft.setPoints(ring());
            case HOLES -> draft.setHoles(holes());
            default -> draft.set(field, in.number());
        }
    }

    private ShapeType type(String name) {
        ShapeType known = Form.TYPES.find(name);
        if (known == null) {
            throw in.fault(Form.TYPES.unknown(name, "shape type"));
        }
        return known;
    }

    private void skipUnknown(String key) {
        if (!Field.isVagueAngle(key)) {
            unknownKey = key;
            skipStray(key, Field.NAMES);
        } else if (!in.isNull()) {
            throw in.fault(Field.VAGUE_ANGLE);
        }
    }

    private void skipStray(String key, Names<?> known) {
        strays.add(key, () -> Fault.at(in.pointer(), advice(key, known)));
        in.skip();
    }

    private static String advice(String key, Names<?> known) {
        String folded = Names.fold(key);
        return folded.equals("velocity") || folded.equals("mass")
                ? "A shape has no " + folded + ". In a simulation, put it beside the body's shape; elsewhere, in data."
                : known.unknown(key, "key") + IGNORE_HINT;
    }

    private Points ring() {
        var points = new ArrayList<Vec>();
        in.elements(() -> {
            requireVerticesFit(++vertices);
            points.add(in.vector(key -> skipStray(key, JsonIn.AXES)));
        });
        return Points.of(points);
    }

    private List<Points> holes() {
        var rings = new ArrayList<Points>();
        in.elements(() -> {
            rings.add(ring());
            requireVerticesFit(rings.size());
        });
        return rings;
    }

    private void requireVerticesFit(int count) {
        try {
            in.budget().requireVerticesFit(count);
        } catch (LimitException e) {
            throw e.at(in.pointer());
        }
    }

    private Shape build() {
        Form exact = type == null ? null : Form.exactly(type, draft.given());
        lastForm = exact != null ? exact : chooseForm();
        try {
            return draft.build(lastForm);
        } catch (InvalidInputException e) {
            throw e.under(in.pointer());
        }
    }

    private Form chooseForm() {
        if (type == null) {
            throw lacking(Field.TYPE, "Give one of: " + String.join(", ", Form.TYPES.labels()) + ".");
        }
        List<Form> forms = Form.of(type);
        List<Form> complete =
                forms.stream().filter(form -> form.isCompleteIn(draft.given())).toList();
        if (complete.isEmpty()) {
            throw incomplete(forms);
        }
        if (complete.size() > 1) {
            String ways = complete.stream().map(Form::describe).collect(Collectors.joining(", and by "));
            throw in.fault("The shape is described twice: by " + ways + ". Keep one.");
        }
        Form form = complete.get(0);
        Field.in(draft.given() & ~form.allowed()).forEach(field -> noteStray(field, form));
        return form;
    }

    private InvalidInputException incomplete(List<Form> forms) {
        Form nearest = forms.stream()
                .min(Comparator.comparingInt(form -> Integer.bitCount(form.required() & ~draft.given())))
                .orElseThrow();
        Field missing = Field.in(nearest.required() & ~draft.given()).get(0);
        return lacking(missing, "Type " + nearest.type().label() + " needs " + Form.describeAll(nearest.type()) + ".");
    }

    private InvalidInputException lacking(Field field, String advice) {
        String state = (seen & field.bit()) == 0 ? " is missing. " : " is null. ";
        String typo = unknownKey == null ? "" : " " + Field.NAMES.unknown(unknownKey, "key");
        return InvalidInputException.at(in.pointer() + "/" + field.label(), field.label() + state + advice + typo);
    }

    private void noteStray(Field field, Form form) {
        if (field == Field.ANGLE_DEGREES) {
            throw InvalidInputException.at(in.pointer() + "/" + field.label(), Field.VAGUE_ANGLE);
        }
        strays.add(
                field.label(),
                () -> Fault.at(
                        in.pointer() + "/" + field.label(),
                        "Type " + form.type().label() + " with " + form.describe() + " takes no " + field.label() + "."
                                + IGNORE_HINT));
    }
}
