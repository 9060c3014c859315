package dev.hitbox.bench;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.geometry.Bounds;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Seeded scenes of n boxes. Unless it is said otherwise, sides are U(0.5, 1.5) and lie in a square of side 2√n. */
final class Scenes {
    record Scene(String name, IntFunction<Boxes> ofSize) {}

    static final List<Scene> USUAL = List.of(
            new Scene("uniform", n -> new Scenes(n).uniform()),
            new Scene("clustered", n -> new Scenes(n).clustered()),
            new Scene("mixed", n -> new Scenes(n).mixed()),
            new Scene("walls", n -> new Scenes(n).walls()),
            new Scene("outlier", n -> new Scenes(n).outlier()));

    static final List<Scene> AWKWARD = List.of(
            new Scene("stacks", n -> new Scenes(n).stacks()),
            new Scene("world-sized", n -> new Scenes(n).worldSized()),
            new Scene("line", n -> new Scenes(n).line(0)),
            new Scene("diagonal", n -> new Scenes(n).line(1)),
            new Scene("magnitudes", n -> new Scenes(n).magnitudes(-15)),
            new Scene("all-magnitudes", n -> new Scenes(n).magnitudes(-300)));

    private final Random random = new Random(1);
    private final int n;
    private final double side;

    private Scenes(int n) {
        this.n = n;
        this.side = 2 * Math.sqrt(n);
    }

    private Boxes uniform() {
        return boxes(i -> anywhere(usualSide(), usualSide()));
    }

    /** 32 Gaussians of σ 0.15√n in a square of side 100√n. */
    private Boxes clustered() {
        double[] centres = random.doubles(64, 0, 100 * Math.sqrt(n)).toArray();
        double sigma = 0.15 * Math.sqrt(n);
        return boxes(i -> {
            int x = 2 * random.nextInt(32);
            return usualAt(random.nextGaussian(centres[x], sigma), random.nextGaussian(centres[x + 1], sigma));
        });
    }

    /** 1% have sides that are log-uniform from 2 to 50. */
    private Boxes mixed() {
        return boxes(i -> i % 100 == 0 ? anywhere(largeSide(), largeSide()) : anywhere(usualSide(), usualSide()));
    }

    /** 2% are 0.2 by U(20, 200), half of them upright. */
    private Boxes walls() {
        return boxes(i -> switch (i % 100) {
            case 0 -> anywhere(random.nextDouble(20, 200), 0.2);
            case 50 -> anywhere(0.2, random.nextDouble(20, 200));
            default -> anywhere(usualSide(), usualSide());
        });
    }

    /** One box lies at 10¹². */
    private Boxes outlier() {
        return boxes(i -> i == n - 1 ? usualAt(1e12, 1e12) : anywhere(usualSide(), usualSide()));
    }

    /** Stacks of 100 identical boxes. */
    private Boxes stacks() {
        List<Bounds> places =
                Stream.generate(() -> anywhere(1, 1)).limit(n / 100).toList();
        return boxes(i -> places.get(i % places.size()));
    }

    /** Ten boxes cover all the others. */
    private Boxes worldSized() {
        return boxes(i -> i % (n / 10) == 0 ? at(-1e9, -1e9, 2e9, 2e9) : anywhere(usualSide(), usualSide()));
    }

    /** Min corners lie on a line of length 2n. */
    private Boxes line(double slope) {
        return boxes(i -> {
            double x = random.nextDouble(2.0 * n);
            return usualAt(x, slope * x);
        });
    }

    /** Distances from the origin are log-uniform up to 10¹⁵, and a box is a hundredth of its distance. */
    private Boxes magnitudes(int leastExponent) {
        return boxes(i -> {
            double scale = StrictMath.pow(10, random.nextDouble(leastExponent, 15));
            return at(scale * random.nextDouble(), scale * random.nextDouble(), scale / 100, scale / 100);
        });
    }

    private Boxes boxes(IntFunction<Bounds> box) {
        var boxes = new Boxes(n);
        for (int i = 0; i < n; i++) {
            boxes.set(i, box.apply(i));
        }
        return boxes;
    }

    private double usualSide() {
        return random.nextDouble(0.5, 1.5);
    }

    private double largeSide() {
        return 2 * StrictMath.pow(25, random.nextDouble());
    }

    private Bounds usualAt(double x, double y) {
        return at(x, y, usualSide(), usualSide());
    }

    private Bounds anywhere(double width, double height) {
        return at(random.nextDouble(side), random.nextDouble(side), width, height);
    }

    private static Bounds at(double x, double y, double width, double height) {
        return new Bounds(x, y, x + width, y + height);
    }
}
