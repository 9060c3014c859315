package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import java.util.Random;

/** Kinds of scene, most of them chosen to trouble an index. */
enum BoxScenes {
    UNIFORM((random, side) ->
            sized(random.nextDouble(side), random.nextDouble(side), random.nextDouble(2), random.nextDouble(2))),
    DENSE((random, side) -> sized(
            random.nextDouble(side),
            random.nextDouble(side),
            random.nextDouble(side / 4),
            random.nextDouble(side / 4))),
    TOUCHING_TILES((random, side) -> sized(random.nextInt((int) side) - 9, random.nextInt((int) side) - 9, 1, 1)),
    POINTS((random, side) -> sized(random.nextInt((int) side / 2), random.nextInt((int) side / 2), 0, 0)),
    SIGNED_ZEROS((random, side) -> sized(random.nextBoolean() ? 0.0 : -0.0, -0.0 + random.nextInt((int) side), 0, 0)),
    STACKS((random, side) -> sized(3 * random.nextInt(4), 3 * random.nextInt(2), 1, 1)),
    IDENTICAL((random, side) -> sized(5, 5, 1, 1)),
    ROW((random, side) -> sized(random.nextDouble(side * side / 4), 7, 1, 0)),
    COLUMN((random, side) -> sized(7, random.nextDouble(side * side / 4), 1, 1)),
    DIAGONAL((random, side) -> square(random.nextDouble(side * side / 4), 1)),
    WALLS((random, side) -> random.nextBoolean()
            ? sized(random.nextDouble(side), random.nextDouble(side), random.nextDouble(side), 0.01)
            : sized(random.nextDouble(side), random.nextDouble(side), 0.01, random.nextDouble(side))),
    CLUSTERS((random, side) ->
            sized(1e6 * random.nextInt(3) + random.nextGaussian() * side / 9, random.nextGaussian() * side / 9, 1, 1)),
    WORLD_SIZED((random, side) -> random.nextInt(50) == 0 ? square(-3e15, 6e15) : UNIFORM.box(random, side)),
    OUTLIERS((random, side) ->
            random.nextInt(20) == 0 ? square(random.nextGaussian() * 1e12, 1) : UNIFORM.box(random, side)),
    FAR_AWAY((random, side) ->
            sized(3e15 - random.nextDouble(side), random.nextDouble(side) - 3e15, random.nextDouble(2), 0.5)),
    DENORMAL((random, side) ->
            sized(denormal(random, side), -denormal(random, side), denormal(random, 3), denormal(random, 3))),
    SPECKS_AND_GIANTS((random, side) -> random.nextInt(4) > 0
            ? square(denormal(random, side * side), Double.MIN_VALUE)
            : sized(random.nextGaussian() * 1e14, random.nextGaussian() * 1e14, 2e13, 2e13)),
    MAGNITUDES((random, side) -> {
        double scale = Math.pow(10, random.nextDouble(-300, 15));
        return sized(random.nextDouble(scale), random.nextDouble(scale), scale / 9, scale / 9);
    }),
    MAGNITUDES_ROUND_ZERO((random, side) -> {
        double scale = Math.pow(10, random.nextDouble(-320, 15));
        return sized(random.nextGaussian() * scale, random.nextGaussian() * scale, scale / 2, scale / 2);
    });

    private interface Generator {
        Bounds box(Random random, double side);
    }

    @SuppressWarnings("ImmutableEnumChecker") // The generators hold no state.
    private final Generator generator;

    BoxScenes(Generator generator) {
        this.generator = generator;
    }

    Boxes boxes(int size, long seed) {
        var random = new Random(seed);
        var boxes = new Boxes(size);
        for (int i = 0; i < size; i++) {
            boxes.set(i, box(random, 2 + 2 * Math.sqrt(size)));
        }
        return boxes;
    }

    private Bounds box(Random random, double side) {
        return generator.box(random, side);
    }

    private static Bounds sized(double x, double y, double width, double height) {
        return new Bounds(x, y, x + width, y + height);
    }

    private static Bounds square(double corner, double side) {
        return sized(corner, corner, side, side);
    }

    private static double denormal(Random random, double steps) {
        return random.nextInt((int) steps) * Double.MIN_VALUE;
    }
}
