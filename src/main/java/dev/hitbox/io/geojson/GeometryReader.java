package dev.hitbox.io.geojson;

import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Reads GeoJSON geometries into shapes, which are not yet validated. */
final class GeometryReader {

    private static final Names<String> TYPES = Names.of(
            List.of(
                    "Point",
                    "MultiPoint",
                    "LineString",
                    "MultiLineString",
                    "Polygon",
                    "MultiPolygon",
                    "GeometryCollection"),
            List::of);

    /**
     * The value of {@code coordinates}, which may come before the type that explains it.
     *
     * @param depth 0 for a position, 1 for a list of them, and so on; -1 for a list with no position in it
     */
    private record Nested(int depth, Points points, List<Nested> lists) {}

    private final JsonIn in;
    private final CoordinatesReader lists;

    GeometryReader(JsonIn in) {
        this.in = in;
        this.lists = new CoordinatesReader(in);
    }

    void startShape() {
        lists.startShape();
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
                coordinates = lists.read();
            }
        }

        boolean isFeature() {
            return type.equalsIgnoreCase("Feature") && coordinates == null && parts == null;
        }

        /** With the cursor at the end of the object. */
        Shape build() {
            String known = TYPES.find(type);
            if (known == null) {
                throw unknownType(type);
            }
            boolean isCollection = known.equals("GeometryCollection");
            if (isCollection && parts != null) {
                return Compound.of(parts);
            }
            if (isCollection || coordinates == null) {
                throw in.fault(
                        "A " + known + " needs " + (isCollection ? "geometries" : "coordinates") + ". Add them.");
            }
            return shapeOf(known, coordinates);
        }
    }

    private InvalidInputException unknownType(String type) {
        return in.fault(
                switch (type) {
                    case "" ->
                        "This has no type. Give a GeoJSON feature or geometry, such as {\"type\": \"Point\", \"coordinates\": [1, 2]}.";
                    case "Topology" -> "This is TopoJSON, which is not read. Convert it to GeoJSON.";
                    case "FeatureCollection" ->
                        "A FeatureCollection needs a list of features, and stands only at the top.";
                    default -> TYPES.unknown(type, "geometry type");
                });
    }

    /** Nested collections are flattened. */
    private List<Shape> readParts() {
        var parts = new ArrayList<Shape>();
        in.elements(() -> {
            lists.countList();
            Shape part = read();
            if (part.isEmpty()) {
                lists.countEmpty();
            }
            parts.addAll(part instanceof Compound compound ? compound.parts() : List.of(part));
        });
        return parts;
    }

    private Shape shapeOf(String type, Nested coordinates) {
        int depth = switch (type) {
            case "Point" -> 0;
            case "MultiPoint", "LineString" -> 1;
            case "MultiPolygon" -> 3;
            default -> 2;
        };
        if (coordinates.depth() < 0) {
            return Compound.EMPTY;
        }
        if (coordinates.depth() != depth) {
            throw in.fault("The coordinates of a " + type + " begin with " + Quote.of("[".repeat(depth + 1))
                    + ", but these begin with " + Quote.of("[".repeat(coordinates.depth() + 1))
                    + ". Check the brackets and the type.");
        }
        Points points = coordinates.points();
        return switch (type) {
            case "Point", "LineString" -> line(coordinates);
            case "MultiPoint" ->
                Compound.of(IntStream.range(0, points.size())
                        .<Shape>mapToObj(i -> new Point(points.x(i), points.y(i)))
                        .toList());
            case "MultiLineString" ->
                Compound.of(filled(coordinates).map(GeometryReader::line).toList());
            case "Polygon" -> polygon(coordinates);
            default -> Compound.of(filled(coordinates).map(this::polygon).toList());
        };
    }

    private static Stream<Nested> filled(Nested nested) {
        return nested.lists().stream().filter(list -> list.depth() >= 0);
    }

    private static Shape line(Nested line) {
        return line.points().size() == 1
                ? new Point(line.points().x(0), line.points().y(0))
                : new Polyline(line.points());
    }

    private Shape polygon(Nested rings) {
        if (rings.lists().get(0).depth() < 0) {
            throw in.fault("A polygon has holes but no outer ring. Put that first.");
        }
        List<Points> open = filled(rings).map(ring -> open(ring.points())).toList();
        return new Polygon(open.get(0), open.subList(1, open.size()));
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

    /** Reads the nested lists of a geometry's {@code coordinates}, within the limit on a shape's vertices. */
    private static final class CoordinatesReader {
        private static final int BYTES_PER_LIST = 160;

        /** Stands for a position that is still in the buffer. */
        private static final Nested POSITION = new Nested(0, Points.of(), List.of());

        private static final Nested EMPTY = new Nested(-1, Points.of(), List.of());

        private final JsonIn in;
        private final VertexBuffer vertices;
        private final Reservation held;

        CoordinatesReader(JsonIn in) {
            this.in = in;
            this.held = in.budget().hold(0);
            this.vertices = new VertexBuffer(in.budget());
        }

        void startShape() {
            vertices.startShape();
            held.close();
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
            held.add(BYTES_PER_LIST);
        }
    }
}
