package dev.hitbox.simulation.rigid;

import dev.hitbox.query.DisjointSets;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.request.WarmStart.ContactForces;
import dev.hitbox.simulation.request.WarmStart.JointForces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries the solver's forces from an answer to the next request.
 *
 * <p>Stale forces would kick the bodies, as when a heavy load has been taken off a stack. So every body of an island
 * carries the sum of the hashes of them all, and the forces count only if the bodies that arrive with a sum still add
 * up to it. Velocities are left out of the hash, so that a game may steer a body and keep its forces.
 */
final class WarmStarts {
    private WarmStarts() {}

    /** Takes the forces of the request's islands that are unchanged. */
    static void restore(RigidWorld world, ContactGraph graph) {
        Map<Long, Long> sums = new HashMap<>();
        for (RigidBody body : world.bodies) {
            WarmStart sent = sent(world, body);
            if (sent != null) {
                sums.merge(sent.checksum(), hash(world, body, sent), Long::sum);
            }
        }
        for (RigidBody body : world.bodies) {
            WarmStart sent = sent(world, body);
            if (sent == null || !Long.valueOf(sent.checksum()).equals(sums.get(sent.checksum()))) {
                continue;
            }
            for (ContactForces forces : sent.contacts()) {
                Fixture own = world.fixture(forces.piece());
                Fixture other = world.fixture(forces.other());
                if (own != null && other != null && forces.other() < forces.piece() && world.meet(other, own)) {
                    graph.restore(other, own, forces);
                }
            }
            sent.joints().stream()
                    .filter(forces -> forces.joint() < world.joints.size())
                    .forEach(forces -> world.joints.get(forces.joint()).restore(forces.rows()));
        }
    }

    private static @Nullable WarmStart sent(RigidWorld world, RigidBody body) {
        return world.request.bodies().get(body.index).rigidOrDefault().warmStart();
    }

    /** Each body's warm start; null for one that bears no force. */
    static @Nullable WarmStart[] save(RigidWorld world) {
        var islands = new DisjointSets(world.bodies.length);
        @Nullable WarmStart[] saved = new WarmStart[world.bodies.length];
        for (RigidBody body : world.bodies) {
            for (Contact contact : body.contacts) {
                if (contact.b == body && contact.bearsForce()) {
                    link(body, contact.a, islands, saved).contacts().add(contact.forces());
                }
            }
        }
        for (JointConstraint joint : world.joints) {
            if (joint.holds() && joint.bearsForce()) {
                link(joint.body, joint.base, islands, saved).joints().add(new JointForces(joint.index, joint.forces()));
            }
        }
        long[] sums = new long[saved.length];
        for (RigidBody body : world.bodies) {
            WarmStart own = saved[body.index];
            sums[islands.find(body.index)] += own == null ? 0 : hash(world, body, own);
        }
        Arrays.setAll(saved, i -> withChecksum(saved[i], sums[islands.find(i)]));
        return saved;
    }

    /** Puts the two bodies of a constraint in one island, and returns the lists of the one that carries its forces. */
    private static WarmStart link(RigidBody owner, RigidBody other, DisjointSets islands, @Nullable WarmStart[] saved) {
        if (owner.isDynamic() && other.isDynamic()) {
            islands.union(owner.index, other.index);
            listsOf(other, saved);
        }
        return listsOf(owner.isDynamic() ? owner : other, saved);
    }

    private static WarmStart listsOf(RigidBody body, @Nullable WarmStart[] saved) {
        WarmStart lists = saved[body.index];
        if (lists == null) {
            saved[body.index] = lists = new WarmStart(0, new ArrayList<>(), new ArrayList<>());
        }
        return lists;
    }

    private static @Nullable WarmStart withChecksum(@Nullable WarmStart lists, long checksum) {
        return lists == null
                ? null
                : new WarmStart(checksum, List.copyOf(lists.contacts()), List.copyOf(lists.joints()));
    }

    private static long hash(RigidWorld world, RigidBody body, WarmStart forces) {
        int firstPiece = body.fixtures[0].id;
        long hash = mix(0, firstPiece, body.x, body.y, body.degreesAfter(0), body.inverseMass, body.inverseInertia);
        hash = mix(hash, body.removed ? 1 : 0);
        for (ContactForces contact : forces.contacts()) {
            hash = mix(hash, contact.piece(), contact.other(), contact.first(), contact.second(), contact.friction());
            hash = contact.rolling() == 0 ? hash : mix(hash, contact.rolling());
        }
        for (JointForces joint : forces.joints()) {
            if (joint.joint() < world.joints.size()) {
                Joint.Anchors ends = world.joints.get(joint.joint()).anchors;
                hash = mix(hash, joint.joint(), ends.a(), ends.b());
                hash = mix(
                        hash,
                        ends.onA().x(),
                        ends.onA().y(),
                        ends.onB().x(),
                        ends.onB().y());
                hash = mix(
                        hash, joint.rows().stream().mapToDouble(force -> force).toArray());
            }
        }
        return hash;
    }

    /** A multiply-and-shift hash, which unlike {@code hashCode} has 64 bits and is the same on every JDK. */
    private static long mix(long seed, double... values) {
        long hash = seed;
        for (double value : values) {
            hash = (hash + 1 + Double.doubleToLongBits(value + 0.0)) * 0x9E3779B97F4A7C15L;
            hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }
}
