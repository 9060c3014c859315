package dev.hitbox.io.coco;

import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.shape.VertexBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/**
 * The {@code segmentation} of the current annotation: rings or a run-length mask. Whether it is needed may show only
 * after it, so a fault in it is kept until its shape is asked for.
 */
final class Segmentation {
    private static final int BYTES_PER_RING = 128;

    private final JsonIn in;
    private final VertexBuffer vertices;
    private final RunLengthMask mask;
    private final List<Shape> rings = new ArrayList<>();
    private final Reservation held;
    private boolean isMask;
    private @Nullable InvalidInputException fault;

    Segmentation(JsonIn in) {
        this.in = in;
        this.held = in.budget().hold(0);
        this.vertices = new VertexBuffer(in.budget());
        this.mask = new RunLengthMask(in);
    }

    void clear() {
        held.close();
        rings.clear();
        vertices.startShape();
        isMask = false;
        fault = null;
    }

    void read() {
        isMask = in.isObject();
        fault = in.isNull() ? null : in.attempt(isMask ? mask::read : this::readRings);
    }

    /** Some tools leave out the outer list when there is one ring. */
    private void readRings() {
        if (!in.isList()) {
            throw in.expected("a list of rings or a run-length mask");
        }
        if (in.parser().nextToken() != JsonToken.START_ARRAY) {
            readRing();
            return;
        }
        do {
            if (!in.isList()) {
                throw in.expected("a ring, [x1, y1, x2, y2, …]");
            }
            in.parser().nextToken();
            readRing();
        } while (in.parser().nextToken() != JsonToken.END_ARRAY);
    }

    /** From the ring's first number to its end. */
    private void readRing() {
        for (; !in.parser().hasToken(JsonToken.END_ARRAY); in.parser().nextToken()) {
            in.budget().spend(16);
            double x = in.number();
            if (in.parser().nextToken() == JsonToken.END_ARRAY) {
                throw in.fault("The ring has an odd count of numbers. Give it as [x1, y1, x2, y2, …].");
            }
            vertices.add(x + 0.0, in.number() + 0.0);
        }
        Points ring = vertices.takeRing();
        if (ring.size() > 0) {
            held.add(BYTES_PER_RING);
            rings.add(new Polygon(ring, List.of()));
        }
    }

    boolean isMask() {
        return isMask;
    }

    /** Whether there are no rings and no mask. A mask without pixels is there, and is empty. */
    boolean isMissing() {
        return !isMask && rings.isEmpty() && fault == null;
    }

    /** The mask's pixels, or the union of the rings, not yet validated. */
    Shape outline() {
        if (fault != null) {
            throw fault;
        }
        return isMask ? mask.outline() : rings.size() == 1 ? rings.get(0) : Compound.of(List.copyOf(rings));
    }

    /** The box round the rings or the mask, or the empty shape. */
    Shape box() {
        if (isMask && fault == null) {
            return mask.box();
        }
        Shape outline = outline();
        return outline.isEmpty() ? outline : Aabb.of(outline.bounds());
    }
}
