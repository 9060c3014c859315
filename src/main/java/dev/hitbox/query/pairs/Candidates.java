package dev.hitbox.query.pairs;

/** Takes candidate pairs: a row of the query's first list, and one of its second. */
@FunctionalInterface
interface Candidates {
    void add(int a, int b);
}
