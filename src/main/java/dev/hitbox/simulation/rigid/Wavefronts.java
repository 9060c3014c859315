package dev.hitbox.simulation.rigid;

import java.util.List;

/**
 * Reorders constraints so that neighbours in the list seldom share a body, by level scheduling. Those that do share one
 * keep their order, so a Gauss-Seidel sweep gives the same result; but the processor can overlap the work of several,
 * where else each would wait for the velocities that the last one wrote.
 */
final class Wavefronts {
    /** By body: the level of its last constraint. All are 0 between calls. */
    private final int[] levelOf;

    Wavefronts(int bodies) {
        levelOf = new int[bodies + 1];
    }

    /** The positions in the list, level by level. */
    int[] order(List<? extends Link> links) {
        int[] levels = new int[links.size()];
        int[] ends = new int[2 * levels.length];
        int[] starts = new int[levels.length + 2];
        for (int i = 0; i < levels.length; i++) {
            Link link = links.get(i);
            int a = ends[2 * i] = (link.a.isDynamic() ? link.a : link.b).index;
            int b = ends[2 * i + 1] = (link.b.isDynamic() ? link.b : link.a).index;
            levels[i] = levelOf[a] = levelOf[b] = 1 + Math.max(levelOf[a], levelOf[b]);
            starts[levels[i] + 1]++;
        }
        for (int end : ends) {
            levelOf[end] = 0;
        }
        for (int level = 1; level < starts.length; level++) {
            starts[level] += starts[level - 1];
        }
        int[] order = new int[levels.length];
        for (int i = 0; i < levels.length; i++) {
            order[starts[levels[i]]++] = i;
        }
        return order;
    }
}
