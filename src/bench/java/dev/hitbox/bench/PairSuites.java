package dev.hitbox.bench;

import dev.hitbox.bench.Contender.Role;
import dev.hitbox.bench.Scenes.Scene;
import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;

/** The broad phase alone: index some boxes and list all their pairs. */
final class PairSuites {
    private PairSuites() {}

    static Suite oneThread() {
        return new Suite(
                "pairs",
                "Index the boxes and list all pairs, on one thread. The ratio is the best JTS index to the quadtree.",
                rows(Scenes.USUAL, PairSuites::againstJts, 100_000, 1_000_000));
    }

    static Suite twoThreads() {
        return new Suite(
                "threads",
                "The quadtree's sorted pairs. The ratio is one thread to two.",
                rows(Scenes.USUAL, PairSuites::againstOneThread, 1_000_000));
    }

    static Suite awkward() {
        return new Suite(
                "awkward",
                "Scenes that trouble an index, on one thread. The ratio is the best JTS index to the quadtree.",
                rows(Scenes.AWKWARD, PairSuites::againstJts, 100_000));
    }

    private static List<Contender> againstJts(Boxes boxes) {
        var contenders = new ArrayList<Contender>();
        contenders.add(hitbox("quadtree", Role.SUBJECT, BroadPhase.QUADTREE, boxes, Budget::standard));
        contenders.add(hitbox("grid", Role.ASIDE, BroadPhase.GRID, boxes, Budget::standard));
        contenders.addAll(JtsPairs.contenders(boxes));
        return contenders;
    }

    private static List<Contender> againstOneThread(Boxes boxes) {
        return List.of(
                hitbox("two threads", Role.SUBJECT, BroadPhase.QUADTREE, boxes, SecondCore::budget),
                hitbox("one thread", Role.PEER, BroadPhase.QUADTREE, boxes, Budget::standard));
    }

    private static Contender hitbox(String name, Role role, BroadPhase phase, Boxes boxes, Supplier<Budget> budget) {
        return new Contender(name, role, cutoff -> HitboxPairs.sorted(phase, boxes, budget.get()));
    }

    private static List<Suite.Row> rows(List<Scene> scenes, Function<Boxes, List<Contender>> contenders, int... sizes) {
        var rows = new ArrayList<Suite.Row>();
        for (int size : sizes) {
            for (Scene scene : scenes) {
                String name = String.format(Locale.ROOT, "%s %,d", scene.name(), size);
                rows.add(new Suite.Row(
                        name, () -> contenders.apply(scene.ofSize().apply(size))));
            }
        }
        return rows;
    }
}
