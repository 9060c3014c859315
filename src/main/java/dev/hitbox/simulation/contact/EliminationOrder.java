package dev.hitbox.simulation.contact;

import dev.hitbox.budget.Budget;
import java.util.Arrays;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The minimum degree ordering of a graph, and the sparsity pattern of the Cholesky factor in that order.
 *
 * @param rank each node's place in the order
 * @param columnStart by rank, where each column begins in {@code rows}, and after those where the last one ends
 * @param rows each column's nonzero rows in ascending order, so the diagonal comes first
 * @param work the multiplications of entries that one factorisation takes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record EliminationOrder(int[] rank, int[] columnStart, int[] rows, long work) {

    /** Uses up the adjacency lists. Returns null if the factor would have more than {@code maxEntries}. */
    static @Nullable EliminationOrder of(int[][] neighbours, int maxEntries, Budget budget) {
        int nodes = neighbours.length;
        var byDegree = new PriorityQueue<Long>();
        for (int node = 0; node < nodes; node++) {
            byDegree.add(key(node, neighbours));
        }
        var rank = new int[nodes];
        Arrays.fill(rank, -1);
        var columnStart = new int[nodes + 1];
        var scratch = new int[nodes];
        long work = 0;
        for (int next = 0; next < nodes; ) {
            long key = byDegree.remove();
            int node = (int) key;
            if (rank[node] >= 0 || key != key(node, neighbours)) {
                continue;
            }
            int[] clique = neighbours[node];
            rank[node] = next++;
            columnStart[next] = columnStart[next - 1] + 1 + clique.length;
            if (columnStart[next] > maxEntries) {
                return null;
            }
            work += (long) clique.length * (clique.length + 1) / 2;
            for (int other : clique) {
                budget.spend(16L + clique.length + neighbours[other].length);
                neighbours[other] = union(neighbours[other], clique, node, other, scratch);
                byDegree.add(key(other, neighbours));
            }
        }
        return new EliminationOrder(rank, columnStart, rows(neighbours, rank, columnStart), work);
    }

    private static long key(int node, int[][] neighbours) {
        return (long) neighbours[node].length << 32 | node;
    }

    /** Merges two ascending lists, leaving out two nodes. */
    private static int[] union(int[] one, int[] another, int eliminated, int self, int[] scratch) {
        int size = 0;
        int i = 0;
        int j = 0;
        while (i < one.length || j < another.length) {
            int a = i < one.length ? one[i] : Integer.MAX_VALUE;
            int b = j < another.length ? another[j] : Integer.MAX_VALUE;
            int least = Math.min(a, b);
            i += a == least ? 1 : 0;
            j += b == least ? 1 : 0;
            if (least != eliminated && least != self) {
                scratch[size++] = least;
            }
        }
        return Arrays.copyOf(scratch, size);
    }

    /** A node's column holds the neighbours that it had when it was eliminated. */
    private static int[] rows(int[][] neighbours, int[] rank, int[] columnStart) {
        var rows = new int[columnStart[rank.length]];
        for (int node = 0; node < rank.length; node++) {
            int end = columnStart[rank[node]];
            rows[end++] = rank[node];
            for (int other : neighbours[node]) {
                rows[end++] = rank[other];
            }
            Arrays.sort(rows, columnStart[rank[node]], end);
        }
        return rows;
    }
}
