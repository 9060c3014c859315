package dev.hitbox.simulation.rigid;

import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.request.WarmStart.ContactForces;
import dev.hitbox.simulation.request.WarmStart.JointForces;
import dev.hitbox.simulation.rigid.body.Islands;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import dev.hitbox.simulation.rigid.constraint.Constraints;
import dev.hitbox.simulation.rigid.constraint.JointConstraint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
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
    private final RigidWorld world;
    private final Constraints constraints;

    WarmStarts(RigidWorld world, Constraints constraints) {
        this.world = world;
        this.constraints = constraints;
    }

    /** Takes the forces of the request's islands that are unchanged. */
    void restore() {
        Map<Long, Long> sums = new HashMap<>();
        for (RigidBody body : world.bodies) {
            WarmStart sent = sent(body);
            if (sent != null) {
                sums.merge(sent.checksum(), hash(body, sent), Long::sum);
            }
        }
        var contacts = new ArrayList<ContactForces>();
        for (RigidBody body : world.bodies) {
            WarmStart sent = sent(body);
            if (sent != null && Long.valueOf(sent.checksum()).equals(sums.get(sent.checksum()))) {
                contacts.addAll(sent.contacts());
                sent.joints().stream()
                        .filter(forces -> forces.joint() < constraints.allJoints.size())
                        .forEach(forces ->
                                constraints.allJoints.get(forces.joint()).restore(forces.rows()));
            }
        }
        contacts.sort(Comparator.comparingInt(ContactForces::piece).thenComparingInt(ContactForces::other));
        contacts.forEach(constraints.contacts::restore);
    }

    private @Nullable WarmStart sent(RigidBody body) {
        return world.request.bodies().get(body.index).rigidOrDefault().warmStart();
    }

    /** Each body's warm start; null for one that bears no force. */
    @Nullable
    WarmStart[] save() {
        var islands = new Islands(world.bodies.length);
        @Nullable WarmStart[] saved = new WarmStart[world.bodies.length];
        for (ContactForces forces : constraints.contacts.forces()) {
            RigidBody owner = world.bodyOf(forces.piece());
            RigidBody other = world.bodyOf(forces.other());
            if (owner.index < saved.length && !owner.removed && !other.removed) {
                linkAndGetLists(owner, other, islands, saved).contacts().add(forces);
            }
        }
        for (int j = 0; j < constraints.allJoints.size(); j++) {
            JointConstraint joint = constraints.allJoints.get(j);
            if (joint.isActive() && joint.isLoaded()) {
                linkAndGetLists(joint.body, joint.base, islands, saved)
                        .joints()
                        .add(new JointForces(j, joint.forces()));
            }
        }
        long[] sums = new long[saved.length];
        for (RigidBody body : world.bodies) {
            WarmStart own = saved[body.index];
            sums[islands.of(body)] += own == null ? 0 : hash(body, own);
        }
        Arrays.setAll(saved, i -> withChecksum(saved[i], sums[islands.of(world.bodies[i])]));
        return saved;
    }

    /** Puts the two bodies of a constraint in one island, and returns the lists of the one that carries its forces. */
    private static WarmStart linkAndGetLists(
            RigidBody owner, RigidBody other, Islands islands, @Nullable WarmStart[] saved) {
        islands.link(owner, other);
        if (other.isDynamic()) {
            listsOf(other, saved);
        }
        return listsOf(owner.isDynamic() || !other.isDynamic() ? owner : other, saved);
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

    private long hash(RigidBody body, WarmStart forces) {
        int firstPiece = world.fixturesOf(body).get(0).piece.id();
        long hash = mix(0, firstPiece, body.x, body.y, body.angleDegrees(), body.inverseMass, body.inverseInertia);
        hash = mix(hash, body.removed ? 1 : 0);
        for (ContactForces contact : forces.contacts()) {
            hash = mix(hash, contact.piece(), contact.other(), contact.first(), contact.second(), contact.friction());
        }
        for (JointForces joint : forces.joints()) {
            if (joint.joint() < constraints.allJoints.size()) {
                Joint.Anchors ends =
                        constraints.allJoints.get(joint.joint()).joint.anchors();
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
