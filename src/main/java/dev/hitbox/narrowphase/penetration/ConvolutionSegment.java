package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;

/**
 * A segment of the convolution: the moves of b along which a vertex of one core slides on an edge of the other.
 *
 * @param normal the edge's normal, turned to point from a to b
 * @param edgeIsOfA whether the edge is a's and the vertex b's, or the reverse
 */
record ConvolutionSegment(Edge moves, Vec normal, int edge, int vertex, boolean edgeIsOfA) {
    /** The moves at which the shapes themselves touch, given the sum of their radii. */
    Edge touching(double radius) {
        return moves.translated(normal.times(radius));
    }
}
