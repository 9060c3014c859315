package dev.hitbox.simulation.contact;

import dev.hitbox.query.DisjointSets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A connected component of the contact graph. Static geometry connects nothing.
 *
 * @param bodies in ascending order
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Island(int[] bodies, List<Contact> contacts) {

    /** Groups contacts by union-find, keeping their order. */
    public static List<Island> of(List<Contact> contacts, int bodyCount) {
        DisjointSets sets = components(contacts, bodyCount);
        var size = new int[bodyCount];
        for (int body = 0; body < bodyCount; body++) {
            size[sets.find(body)]++;
        }
        var byRoot = new Island[bodyCount];
        var islands = new ArrayList<Island>();
        for (Contact contact : contacts) {
            int root = sets.find(contact.a());
            if (byRoot[root] == null) {
                byRoot[root] = new Island(new int[size[root]], new ArrayList<>());
                islands.add(byRoot[root]);
            }
            byRoot[root].contacts.add(contact);
        }
        for (int body = bodyCount - 1; body >= 0; body--) {
            int root = sets.find(body);
            if (byRoot[root] != null) {
                byRoot[root].bodies[--size[root]] = body;
            }
        }
        return islands;
    }

    private static DisjointSets components(List<Contact> contacts, int bodyCount) {
        var sets = new DisjointSets(bodyCount);
        for (Contact contact : contacts) {
            if (!contact.isStatic()) {
                sets.union(contact.a(), contact.b());
            }
        }
        return sets;
    }

    /** A body's place in {@link #bodies}. */
    int node(int body) {
        return Arrays.binarySearch(bodies, body);
    }

    /** For each node, the nodes that it has a contact with, in ascending order. Two bodies have at most one. */
    public int[][] adjacency() {
        int[] ends = contacts.stream()
                .filter(contact -> !contact.isStatic())
                .mapMultiToInt((contact, nodes) -> {
                    nodes.accept(node(contact.a()));
                    nodes.accept(node(contact.b()));
                })
                .toArray();
        var degree = new int[bodies.length];
        for (int node : ends) {
            degree[node]++;
        }
        var neighbours = new int[bodies.length][];
        Arrays.setAll(neighbours, node -> new int[degree[node]]);
        for (int i = 0; i < ends.length; i++) {
            neighbours[ends[i]][--degree[ends[i]]] = ends[i ^ 1];
        }
        for (int[] list : neighbours) {
            Arrays.sort(list);
        }
        return neighbours;
    }
}
