package dev.hitbox.simulation.rigid.impact;

import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import dev.hitbox.simulation.rigid.constraint.Constraints;
import dev.hitbox.simulation.rigid.constraint.ContactConstraint;
import dev.hitbox.simulation.rigid.constraint.Contacts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Resolves a substep's impacts in the order of their times, before the soft contacts see them. That gives exact
 * restitution, and keeps the large impulses of collisions out of the forces that warm starting carries on.
 */
public final class ImpactSolver {
    /** Ends an inelastic collapse. What still closes after that is stopped by its contact, without a bounce. */
    private static final int MAX_IMPACTS_PER_CONTACT = 16;

    /** Takes in an impact at the very end of the substep, which rounding could else leave to a soft contact. */
    private static final double LOOK_AHEAD = 1 + 1e-6;

    private static final int BYTES_PER_IMPACT = 192;
    private static final int BYTES_PER_PENDING = 32;

    private final Budget budget;
    private final Constraints constraints;
    private final Contacts contacts;
    private final ImpactThreshold threshold;
    private final ConstraintGraph graph;
    private final PriorityQueue<Pending> queue =
            new PriorityQueue<>(Comparator.comparingDouble(Pending::time).thenComparingInt(Pending::contact));
    private final List<Impact> impacts = new ArrayList<>();
    private double substep;
    private boolean graphBuilt;

    /** By constraint: how often it has struck in this substep, and the last cluster that looked at it. */
    private int[] impactCounts = new int[0];

    private int[] seenBy = new int[0];
    private int clusters;

    private record Pending(double time, int contact) {}

    public ImpactSolver(RigidWorld world, Constraints constraints, double tick) {
        this.budget = world.budget;
        this.constraints = constraints;
        this.contacts = constraints.contacts;
        threshold = new ImpactThreshold(tick);
        graph = new ConstraintGraph(constraints, world.bodies.length);
    }

    /** Begins a tick whose substeps have this length. */
    public void prepare(double substep) {
        this.substep = substep;
        budget.release((long) BYTES_PER_IMPACT * impacts.size());
        impacts.clear();
        graphBuilt = false;
    }

    /** The tick's collisions so far, in order. */
    public List<Impact> impacts() {
        return impacts;
    }

    /** Resolves the impacts of the substep that begins so long after the start of the tick. */
    public void solve(double substepStart) {
        for (int i = 0; i < contacts.size(); i++) {
            predict(i, 0);
        }
        if (!queue.isEmpty()) {
            resetCounts();
        }
        for (Pending next = queue.poll(); next != null; next = queue.poll()) {
            budget.release(BYTES_PER_PENDING);
            // An entry is stale if an earlier impact has changed its bodies, and was then predicted anew.
            if (timeOfImpact(contacts.get(next.contact), next.time) == next.time
                    && impactCounts[next.contact]++ < MAX_IMPACTS_PER_CONTACT) {
                resolve(next, substepStart);
            }
        }
    }

    private void resetCounts() {
        if (!graphBuilt) {
            graph.build();
            graphBuilt = true;
        }
        if (impactCounts.length < graph.size()) {
            impactCounts = new int[graph.size() + graph.size() / 2];
            seenBy = new int[impactCounts.length];
        }
        Arrays.fill(impactCounts, 0);
        Arrays.fill(seenBy, 0);
        clusters = 0;
    }

    private void predict(int contact, double now) {
        double time = timeOfImpact(contacts.get(contact), now);
        if (time <= substep * LOOK_AHEAD) {
            budget.reserve(BYTES_PER_PENDING);
            queue.add(new Pending(time, contact));
        }
    }

    /** Not before {@code now}; infinite if no point strikes within the substep. */
    private double timeOfImpact(ContactConstraint contact, double now) {
        double earliest = Double.POSITIVE_INFINITY;
        for (int point = 0; point < contact.points(); point++) {
            if (threshold.isImpacting(contact, point)) {
                earliest = Math.min(earliest, Math.max(now, contact.gap(point) / -contact.speed(point)));
            }
        }
        return earliest;
    }

    private void resolve(Pending impact, double substepStart) {
        ImpactCluster cluster = gather(impact);
        int known = impacts.size();
        budget.spend(64 + 8L * cluster.resolve(substepStart, impacts));
        budget.reserve((long) BYTES_PER_IMPACT * (impacts.size() - known));
        for (RigidBody body : cluster.bodies()) {
            for (int link = graph.firstLink(body); link != ConstraintGraph.END; link = graph.nextLink(link)) {
                int constraint = ConstraintGraph.constraintOf(link);
                budget.spend(8);
                if (constraint < contacts.size() && impactCounts[constraint] < MAX_IMPACTS_PER_CONTACT) {
                    predict(constraint, impact.time);
                }
            }
        }
    }

    /** Grows a cluster from the impacting contact, breadth first. */
    private ImpactCluster gather(Pending impact) {
        var cluster = new ImpactCluster(impact.time, substep, threshold);
        clusters++;
        visit(impact.contact, cluster);
        for (int i = 0; i < cluster.bodies().size(); i++) {
            int link = graph.firstLink(cluster.bodies().get(i));
            for (; link != ConstraintGraph.END && !cluster.isFull(); link = graph.nextLink(link)) {
                visit(ConstraintGraph.constraintOf(link), cluster);
            }
        }
        return cluster;
    }

    private void visit(int constraint, ImpactCluster cluster) {
        if (seenBy[constraint] != clusters) {
            seenBy[constraint] = clusters;
            if (constraint < contacts.size()) {
                cluster.add(contacts.get(constraint));
            } else {
                cluster.add(constraints.joints.get(constraint - contacts.size()));
            }
        }
    }
}
