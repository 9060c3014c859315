package dev.hitbox.io.geojson;

import dev.hitbox.budget.Reservation;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.shape.VertexBuffer;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Reads GeoJSON geometries into shapes, which are not yet validated, within the limit on a shape's vertices. */
final class GeometryReader {
    private static final int BYTES_PER_LIST = 160;

    /** By their dimension, which is also the depth of their coordinates. */
    private static final List<String> SINGLE = List.of("Point", "LineString", "Polygon");

    private static final String COLLECTION = "GeometryCollection";
    private static final Names<String> TYPES = Names.of(
            Stream.concat(SINGLE.stream().flatMap(type -> Stream.of(type, "Multi" + type)), Stream.of(COLLECTION))
                    .toList(),
            List::of);

    /**
     * The value of {@code coordinates}, which may come before the type that explains it.
     *
     * @param depth 0 for a position, 1 for a list of them, and so on; -1 for a list with no position in it
     */
    private record Nested(int depth, Points points, List<Nested> lists) {
        static final Nested EMPTY = new Nested(-1, Points.of(), List.of());

        /** Stands for a position that is still in the buffer. */
        static final Nested POSITION = new Nested(0, Points.of(), List.of());

        Stream<Nested> filled() {
            return lists.stream().filter(list -> list.depth >= 0);
        }
    }

    private final JsonIn in;
    private final VertexBuffer vertices;
    private final Reservation held;

    GeometryReader(JsonIn in) {
        this.in = in;
        this.vertices = new VertexBuffer(in.budget());
        this.held = in.budget().hold(0);
    }

    /** Begins a feature, and gives the members that it has if it is itself a geometry. */
    Members startShape() {
        vertices.startShape();
        held.close();
        return new Members();
    }

    /** Null is the empty shape. */
    Shape read() {
        if (in.isNull()) {
            return Compound.EMPTY;
        }
        in.requireObject("a geometry, or null");
        var members = new Members();
        in.members(members::read);
        return members.build();
    }

    /** The members of one geometry, as they arrive. */
    final class Members {
        private String type = "";
        private @Nullable Nested coordinates;
        private @Nullable List<Shape> parts;

        void read(String key) {
            if (key.equals("type")) {
                type = in.text();
            } else if (!key.equals("coordinates") && !key.equals("geometries")) {
                in.skip();
            } else if (coordinates != null || parts != null) {
                throw in.duplicate("The geometry");
            } else if (key.equals("geometries")) {
                parts = readParts();
            } else {
                Nested nested = in.isNull() ? Nested.EMPTY : readNested();
                coordinates = nested.depth == 0 ? new Nested(0, vertices.takeRing(), List.of()) : nested;
            }
        }

        boolean isFeature() {
            return type.equalsIgnoreCase("Feature") && coordinates == null && parts == null;
        }

        /** With the cursor at the end of the object. */
        Shape build() {
            String known = TYPES.find(type);
            if (known == null) {
                throw in.fault(
                        switch (type) {
                            case "" ->
                                "This has no type. Give a GeoJSON feature or geometry, such as {\"type\": \"Point\", \"coordinates\": [1, 2]}.";
                            case "Topology" -> "This is TopoJSON, which is not read. Convert it to GeoJSON.";
                            case "FeatureCollection" ->
                                "A FeatureCollection needs a list of features, and stands only at the top.";
                            default -> TYPES.unknown(type, "geometry type");
                        });
            }
            boolean isCollection = known.equals(COLLECTION);
            if (isCollection && parts != null) {
                return Compound.of(parts);
            }
            if (isCollection || coordinates == null) {
                throw in.fault(
                        "A " + known + " needs " + (isCollection ? "geometries" : "coordinates") + ". Add them.");
            }
            return coordinates.depth < 0 ? Compound.EMPTY : shapeOf(known, coordinates);
        }
    }

    /** Nested collections are flattened. */
    private List<Shape> readParts() {
        var parts = new ArrayList<Shape>();
        in.elements(() -> {
            Shape part = read();
            countList(part.isEmpty());
            parts.addAll(part instanceof Compound compound ? compound.parts() : List.of(part));
        });
        return parts;
    }

    private Nested readNested() {
        if (!in.isList()) {
            throw in.expected("a list of coordinates");
        }
        JsonToken token = in.parser().nextToken();
        if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
            return readPosition();
        }
        countList(token == JsonToken.END_ARRAY);
        var lists = new ArrayList<Nested>();
        int depth = -1;
        for (; token != JsonToken.END_ARRAY; token = in.parser().nextToken()) {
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
        return depth < 0 ? Nested.EMPTY : new Nested(depth + 1, depth == 0 ? vertices.takeRing() : Points.of(), lists);
    }

    /** From its first number to its end. */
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
        return Nested.POSITION;
    }

    /** What is empty counts as a vertex, so that the number of such things is limited too. */
    private void countList(boolean isEmpty) {
        in.budget().spend(16);
        held.add(BYTES_PER_LIST);
        vertices.count(isEmpty ? 1 : 0);
    }

    private Shape shapeOf(String type, Nested coordinates) {
        boolean isSingle = SINGLE.contains(type);
        int depth = SINGLE.indexOf(type.replace("Multi", "")) + (isSingle ? 0 : 1);
        if (coordinates.depth != depth) {
            throw in.fault("The coordinates of a " + type + " begin with " + Quote.of("[".repeat(depth + 1))
                    + ", but these begin with " + Quote.of("[".repeat(coordinates.depth + 1))
                    + ". Check the brackets and the type.");
        }
        if (isSingle) {
            return single(coordinates);
        }
        Stream<Shape> points = coordinates.points.toList().stream().map(point -> new Point(point.x(), point.y()));
        return Compound.of((depth == 1 ? points : coordinates.filled().map(this::single)).toList());
    }

    private Shape single(Nested coordinates) {
        Points line = coordinates.points;
        if (coordinates.depth < 2) {
            return line.size() == 1 ? new Point(line.x(0), line.y(0)) : new Polyline(line);
        }
        if (coordinates.lists.get(0).depth < 0) {
            throw in.fault("A polygon has holes but no outer ring. Put that first.");
        }
        List<Points> rings = coordinates.filled().map(ring -> open(ring.points)).toList();
        return new Polygon(rings.get(0), rings.subList(1, rings.size()));
    }

    /** Without the last vertex, if that repeats the first. */
    private static Points open(Points ring) {
        int last = ring.size() - 1;
        if (last == 0 || ring.x(0) != ring.x(last) || ring.y(0) != ring.y(last)) {
            return ring;
        }
        var xy = new double[2 * last];
        Arrays.setAll(xy, i -> i % 2 == 0 ? ring.x(i / 2) : ring.y(i / 2));
        return Points.of(xy);
    }
}
