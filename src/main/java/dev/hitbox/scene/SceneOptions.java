package dev.hitbox.scene;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.option.ValueType.Flag;
import dev.hitbox.option.ValueType.NamePairs;
import dev.hitbox.option.ValueType.Real;

/** The options that several routes share, on which shapes meet and what counts as meeting. */
public final class SceneOptions {
    public static final Option<Double> TOLERANCE = new Option<>(
            "tolerance",
            Real.MAGNITUDE,
            "The gap or depth up to which shapes touch. By default 1e-14 × their largest coordinate, which forgives"
                    + " rounding and nothing else.");

    public static final Option<Touching> TOUCHING = new Option<>(
            "touching",
            Choice.of(Touching.class).named("Touching"),
            Touching.AUTO,
            "Whether shapes that only touch collide. Under `auto` they do when one is a point, segment or polyline and"
                    + " neither is a circle or capsule.");

    public static final Option<BroadPhase> BROAD_PHASE = new Option<>(
            "broadPhase",
            Choice.of(BroadPhase.class).named("BroadPhase"),
            BroadPhase.QUADTREE,
            "How candidate pairs are found. All give the same answer.");

    public static final Option<LayerPairs> LAYER_PAIRS = new Option<>(
            "layerPairs",
            new NamePairs<>(LayerPairs::parse, LayerPairs::of),
            LayerPairs.ALL,
            "Only these layers meet, in either order; `*` is any layer. By default all do. In the query string, write"
                    + " `bullet:enemy,player:*`, or `same` for each layer with itself only.");

    public static final Option<CoordinateSystem> COORDINATES = new Option<>(
            "coordinates",
            Choice.of(CoordinateSystem.class).named("Coordinates"),
            "Under `lonlat`, x is longitude and y latitude on WGS 84, and every length, radius and area is in metres. It is for overlap, pairs, suppress, nearest and paths. The default is `planar`, but input that looks geographic must say which if a length or an area is taken or given.");

    /** No route takes it: it is implied by the input. */
    private static final Option<Boolean> FLOAT32 = new Option<>("float32", new Flag(), "");

    /** A corner, a size of up to twice its magnitude, and the corner of a neighbour are each off by up to 2⁻²⁴ of theirs. */
    private static final Tolerance FLOAT32_ROUNDING = new Tolerance(0, 0x1p-22);

    private SceneOptions() {}

    public static Tolerance tolerance(Options options) {
        Double given = options.find(TOLERANCE);
        return given != null ? Tolerance.of(given) : options.has(FLOAT32) ? FLOAT32_ROUNDING : Tolerance.ROUNDING;
    }

    /** Widens the default tolerance to the rounding of some of a request's input. */
    public static void noteRounding(Options options, Georeference input) {
        if (input.float32()) {
            options.putFromBody(FLOAT32, true);
        }
    }
}
