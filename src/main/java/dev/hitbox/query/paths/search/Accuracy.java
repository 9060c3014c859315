package dev.hitbox.query.paths.search;

/**
 * The two lengths by which a pair's conflicts are judged.
 *
 * @param tolerance an intrusion no deeper than this is rounding, and no conflict
 * @param precision an intrusion deeper than this is never missed; at least twice the tolerance
 */
record Accuracy(double tolerance, double precision) {
    /** For a caller's precision, of which a quarter leaves room for the {@link #contactBand}. */
    static Accuracy of(double tolerance, double precision) {
        return new Accuracy(tolerance, Math.max(2 * tolerance, precision / 4));
    }

    /** For a motion that is solved in closed form. */
    Accuracy exact() {
        return of(tolerance, 0);
    }

    /** Outlines nearer than this may be in contact. It exceeds the precision, so no contact is missed. */
    double contactBand() {
        return 2 * precision + 2 * tolerance;
    }
}
