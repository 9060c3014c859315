package dev.hitbox.simulation.contact;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import java.util.Arrays;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Solves the symmetric positive definite system of masses joined by springs, which has a 2×2 block for each node and
 * each edge of a graph: a right-looking sparse Cholesky factorisation, in minimum degree order.
 */
final class BlockCholesky {
    /** Covers the ordering and the factor. */
    static final long BYTES_PER_BLOCK = 64;

    /** The nodes in the order of their elimination, and each node's place in that. */
    private final int[] order;

    private final int[] rank;

    /** By node: the rows of its column of the lower triangle, in the order of elimination, so itself first. */
    private final int[][] rows;

    /** By node: xx, xy, yx and yy for each of those rows. A factored diagonal holds the reciprocals of xx and yy. */
    private final double[][] columns;

    private long work;

    /** For edges from a to b, of which b may be static. Null if the factor would have more than so many blocks. */
    static @Nullable BlockCholesky of(int nodes, int[] a, int[] b, int maxBlocks, Budget budget) {
        var matrix = new BlockCholesky(nodes);
        var scratch = new int[nodes];
        for (int k = 0; k < a.length; k++) {
            if (b[k] != Contact.STATIC) {
                matrix.join(a[k], new int[] {b[k]}, -1, scratch, budget);
                matrix.join(b[k], new int[] {a[k]}, -1, scratch, budget);
            }
        }
        return matrix.eliminate(maxBlocks, scratch, budget) ? matrix : null;
    }

    private BlockCholesky(int nodes) {
        order = new int[nodes];
        rank = new int[nodes];
        rows = new int[nodes][];
        columns = new double[nodes][];
        Arrays.setAll(rows, node -> new int[] {node});
    }

    /**
     * Finds the order and the pattern, or returns false. Until then {@link #rows} has each node with its neighbours,
     * in ascending order. Eliminating one joins its neighbours to each other, and leaves its own list as its column.
     */
    private boolean eliminate(int maxBlocks, int[] scratch, Budget budget) {
        var byDegree = new PriorityQueue<Long>();
        for (int node = 0; node < rows.length; node++) {
            byDegree.add(degreeKey(node));
        }
        int blocks = 0;
        for (int next = 0; next < rows.length; ) {
            long key = byDegree.remove();
            int node = (int) key;
            if (columns[node] != null || key != degreeKey(node)) {
                continue;
            }
            int[] clique = rows[node];
            blocks += clique.length;
            if (blocks > maxBlocks) {
                return false;
            }
            order[next] = node;
            rank[node] = next++;
            columns[node] = new double[4 * clique.length];
            work += clique.length * (clique.length + 7L);
            for (int other : clique) {
                if (other != node) {
                    join(other, clique, node, scratch, budget);
                    byDegree.add(degreeKey(other));
                }
            }
        }
        for (int[] column : rows) {
            Arrays.setAll(column, i -> rank[column[i]]);
            Arrays.sort(column);
            Arrays.setAll(column, i -> order[column[i]]);
        }
        return true;
    }

    private long degreeKey(int node) {
        return (long) rows[node].length << 32 | node;
    }

    /** Merges an ascending list into a node's, and leaves one node out. */
    private void join(int node, int[] more, int eliminated, int[] scratch, Budget budget) {
        int[] own = rows[node];
        budget.spend(16L + own.length + more.length);
        int size = 0;
        for (int i = 0, j = 0; i < own.length || j < more.length; ) {
            int a = i < own.length ? own[i] : Integer.MAX_VALUE;
            int b = j < more.length ? more[j] : Integer.MAX_VALUE;
            int least = Math.min(a, b);
            i += a == least ? 1 : 0;
            j += b == least ? 1 : 0;
            if (least != eliminated) {
                scratch[size++] = least;
            }
        }
        rows[node] = Arrays.copyOf(scratch, size);
    }

    /** The work of one {@link #factor} and two {@link #solve}s, in a budget's units. */
    long work() {
        return work;
    }

    /** Makes it the diagonal matrix of these masses. */
    void reset(double[] mass) {
        for (int node = 0; node < mass.length; node++) {
            Arrays.fill(columns[node], 0);
            columns[node][0] = columns[node][3] = mass[node];
        }
    }

    /** Adds a spring along an edge. */
    void addSpring(int a, int b, Vec direction, double stiffness) {
        add(a, a, direction, stiffness);
        if (b != Contact.STATIC) {
            add(b, b, direction, stiffness);
            add(rank[a] < rank[b] ? a : b, rank[a] < rank[b] ? b : a, direction, -stiffness);
        }
    }

    private void add(int column, int row, Vec direction, double stiffness) {
        double[] m = columns[column];
        int at = 4 * find(rows[column], row, 0);
        m[at] += stiffness * direction.x() * direction.x();
        m[at + 1] += stiffness * direction.x() * direction.y();
        m[at + 2] += stiffness * direction.x() * direction.y();
        m[at + 3] += stiffness * direction.y() * direction.y();
    }

    private static int find(int[] nodes, int node, int from) {
        int at = from;
        while (nodes[at] != node) {
            at++;
        }
        return at;
    }

    /** Factors in place. No pivot of a node falls below its {@code minPivot}, which it could do only by rounding. */
    void factor(double[] minPivot) {
        for (int node : order) {
            divideByPivot(columns[node], minPivot[node]);
            for (int first = 1; first < rows[node].length; first++) {
                subtractProducts(rows[node], columns[node], first);
            }
        }
    }

    private static void divideByPivot(double[] m, double minPivot) {
        m[0] = 1 / Math.sqrt(Math.max(m[0], minPivot));
        m[2] *= m[0];
        m[3] = 1 / Math.sqrt(Math.max(m[3] - m[2] * m[2], minPivot));
        for (int at = 4; at < m.length; at += 2) {
            m[at] *= m[0];
            m[at + 1] = (m[at + 1] - m[at] * m[2]) * m[3];
        }
    }

    /** Takes a column's blocks from {@code first} on, each times the transpose of that one, off that one's column. */
    private void subtractProducts(int[] nodes, double[] m, int first) {
        int[] targetRows = rows[nodes[first]];
        double[] target = columns[nodes[first]];
        double xx = m[4 * first];
        double xy = m[4 * first + 1];
        double yx = m[4 * first + 2];
        double yy = m[4 * first + 3];
        for (int from = first, to = 0; from < nodes.length; from++, to++) {
            to = find(targetRows, nodes[from], to);
            double a = m[4 * from];
            double b = m[4 * from + 1];
            double c = m[4 * from + 2];
            double d = m[4 * from + 3];
            target[4 * to] -= a * xx + b * xy;
            target[4 * to + 1] -= a * yx + b * yy;
            target[4 * to + 2] -= c * xx + d * xy;
            target[4 * to + 3] -= c * yx + d * yy;
        }
    }

    /** Replaces a right-hand side, with x and y for each node, by the solution: substitution forward, and then back. */
    void solve(double[] v) {
        for (int node : order) {
            double[] m = columns[node];
            double x = v[2 * node] * m[0];
            double y = (v[2 * node + 1] - m[2] * x) * m[3];
            v[2 * node] = x;
            v[2 * node + 1] = y;
            for (int i = 1; i < rows[node].length; i++) {
                v[2 * rows[node][i]] -= m[4 * i] * x + m[4 * i + 1] * y;
                v[2 * rows[node][i] + 1] -= m[4 * i + 2] * x + m[4 * i + 3] * y;
            }
        }
        for (int place = order.length - 1; place >= 0; place--) {
            int node = order[place];
            double[] m = columns[node];
            double x = v[2 * node];
            double y = v[2 * node + 1];
            for (int i = 1; i < rows[node].length; i++) {
                int row = 2 * rows[node][i];
                x -= m[4 * i] * v[row] + m[4 * i + 2] * v[row + 1];
                y -= m[4 * i + 1] * v[row] + m[4 * i + 3] * v[row + 1];
            }
            v[2 * node + 1] = y * m[3];
            v[2 * node] = (x - m[2] * v[2 * node + 1]) * m[0];
        }
    }
}
