package dev.hitbox.io.geojson;

import dev.hitbox.geometry.Points;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.shape.VertexBuffer;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonToken;

/** Reads the nested lists of a geometry's {@code coordinates}, within the limit on a shape's vertices. */
final class CoordinatesReader {
    private static final int BYTES_PER_LIST = 160;

    /**
     * The value of {@code coordinates}, which may come before the type that explains it.
     *
     * @param depth 0 for a position, 1 for a list of them, and so on; -1 for a list with no position in it
     */
    record Nested(int depth, Points points, List<Nested> lists) {}

    /** Stands for a position that is still in the buffer. */
    private static final Nested POSITION = new Nested(0, Points.of(), List.of());

    private static final Nested EMPTY = new Nested(-1, Points.of(), List.of());

    private final JsonIn in;
    private final VertexBuffer vertices;
    private long reserved;

    CoordinatesReader(JsonIn in) {
        this.in = in;
        this.vertices = new VertexBuffer(in.budget());
    }

    void startShape() {
        vertices.startShape();
        in.budget().release(reserved);
        reserved = 0;
    }

    Nested read() {
        Nested nested = in.isNull() ? EMPTY : readNested();
        return nested.depth == 0 ? new Nested(0, vertices.takeRing(), List.of()) : nested;
    }

    /** What is empty counts as a vertex, so that the number of such things is limited too. */
    void countEmpty() {
        vertices.count(1);
    }

    private Nested readNested() {
        if (!in.isList()) {
            throw in.expected("a list of coordinates");
        }
        JsonToken token = in.parser().nextToken();
        if (token == JsonToken.END_ARRAY) {
            countList();
            countEmpty();
            return EMPTY;
        }
        return token == JsonToken.START_ARRAY ? readLists() : readPosition();
    }

    /** From the start of the first inner list to the end of the outer one. */
    private Nested readLists() {
        countList();
        var lists = new ArrayList<Nested>();
        int depth = -1;
        for (JsonToken token = JsonToken.START_ARRAY;
                token != JsonToken.END_ARRAY;
                token = in.parser().nextToken()) {
            Nested item = readNested();
            if (item.depth == 0
                    ? !lists.isEmpty()
                    : depth == 0 || (depth > 0 && item.depth > 0 && item.depth != depth)) {
                throw in.fault("This is nested otherwise than the coordinates before it. Check the brackets.");
            }
            depth = Math.max(depth, item.depth);
            if (item.depth != 0) {
                lists.add(item);
            }
        }
        return depth < 0 ? EMPTY : new Nested(depth + 1, depth == 0 ? vertices.takeRing() : EMPTY.points, lists);
    }

    private Nested readPosition() {
        in.budget().spend(16);
        double x = in.number();
        if (in.parser().nextToken() == JsonToken.END_ARRAY) {
            throw in.fault("A position needs two numbers, [x, y].");
        }
        vertices.addToClosedRing(x + 0.0, in.number() + 0.0);
        for (int ordinates = 2; in.parser().nextToken() != JsonToken.END_ARRAY; ordinates++) {
            if (ordinates == 4 || in.parser().currentToken().isStructStart()) {
                throw in.fault(
                        "A position is two to four numbers. Put each in brackets of its own, as in [[0, 0], [4, 0]].");
            }
        }
        return POSITION;
    }

    void countList() {
        in.budget().spend(16);
        in.budget().reserve(BYTES_PER_LIST);
        reserved += BYTES_PER_LIST;
    }
}
