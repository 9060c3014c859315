package dev.hitbox.io.shape;

import dev.hitbox.value.Names;
import java.util.List;
import java.util.stream.Stream;

/**
 * The fields of a shape, under every name that a JSON key or a CSV header may give them. Their order matters: numbers,
 * then lists of vertices, then the rest. There may be 32, since a set of them is an int.
 */
public enum ShapeField {
    X,
    Y,
    WIDTH("w"),
    HEIGHT("h"),
    RADIUS("r"),
    MIN_X("xmin"),
    MIN_Y("ymin"),
    MAX_X("xmax"),
    MAX_Y("ymax"),
    LEFT,
    TOP,
    RIGHT,
    BOTTOM,
    CENTER_X("cx", "centreX"),
    CENTER_Y("cy", "centreY"),
    ANGLE_DEGREES,
    X1,
    Y1,
    X2,
    Y2,
    POINTS,
    HOLES,
    TYPE,
    ID,
    LAYER,
    GROUP,
    DATA;

    public static final Names<ShapeField> NAMES = Names.of(List.of(values()), ShapeField::spellings);

    /** Why a field that {@link #isVagueAngle} is refused. */
    public static final String VAGUE_ANGLE = "Only an obb turns, and its field names the unit: use type 'obb' with"
            + " centerX, centerY, width, height and angleDegrees.";

    private final String label = Names.label(this);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> aliases;

    ShapeField(String... aliases) {
        this.aliases = List.of(aliases);
    }

    /** Whether the name is one that would turn a shape, so that ignoring it would change the answer. */
    public static boolean isVagueAngle(String name) {
        String folded = Names.fold(name);
        return folded.equals("angle") || folded.equals("rotation");
    }

    public String label() {
        return label;
    }

    public boolean isNumber() {
        return compareTo(POINTS) < 0;
    }

    /** This field's member in a set of fields held as an int. */
    @SuppressWarnings("EnumOrdinal") // The sets live only within one request.
    public int bit() {
        return 1 << ordinal();
    }

    /** The members of a set of {@link #bit}s. */
    public static List<ShapeField> in(int set) {
        return Stream.of(values()).filter(field -> (set & field.bit()) != 0).toList();
    }

    private List<String> spellings() {
        return Stream.concat(Stream.of(label), aliases.stream()).toList();
    }
}
