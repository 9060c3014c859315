package dev.hitbox.io.table;

import static dev.hitbox.io.feature.Cells.ABSENT;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.query.paths.Mover;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers movers from tables with a row for each waypoint, in any order. They keep the order in which their ids appear. */
public final class Tracks implements ShapeSink {
    private static final Option<Double> RADIUS = new Option<>(
            "radius", ValueType.MAGNITUDE, "For a table of `movers`: the radius of each that has no size in its rows.");
    private static final Option<Double> WIDTH = new Option<>(
            "width",
            ValueType.MAGNITUDE,
            "For a table of `movers`: with `height`, the box of each that has no size in its rows. At an angle of 0 it lies along x.");
    private static final Option<Double> HEIGHT =
            new Option<>("height", ValueType.MAGNITUDE, "For a table of `movers`: see `width`.");
    public static final List<Option<?>> OPTIONS = List.of(RADIUS, WIDTH, HEIGHT);

    private static final int BYTES_PER_TRACK = 400;

    /** With its key in a sorted map. */
    private static final int BYTES_PER_WAYPOINT = 120;

    private static final class Track {
        final Tags tags;
        final SortedMap<Double, Waypoint> byTime = new TreeMap<>();

        @Nullable
        Shape shape;

        Track(Tags tags) {
            this.tags = tags;
        }
    }

    /** Each group numbers its movers for itself. */
    private record Key(@Nullable String group, String id) {}

    private final Map<Key, Track> tracks = new LinkedHashMap<>();
    private final Budget budget;
    private final Reservation held;
    private final @Nullable Shape fallback;

    public Tracks(Options options, Budget budget) {
        this.budget = budget;
        this.held = budget.hold(0);
        this.fallback = shape(
                options.get(RADIUS, Double.NaN),
                options.get(WIDTH, Double.NaN),
                options.get(HEIGHT, Double.NaN),
                InvalidInputException::of);
    }

    /** A circle or a box about the origin; null if all the sizes are NaN, which stands for none. */
    private static @Nullable Shape shape(
            double radius, double width, double height, Function<String, InvalidInputException> fault) {
        if (radius < 0 || width < 0 || height < 0) {
            throw fault.apply("A mover's size must be 0 or more.");
        }
        if (Double.isNaN(width) && Double.isNaN(height)) {
            return Double.isNaN(radius) ? null : new Circle(0, 0, radius);
        }
        if (!Double.isNaN(radius) || Double.isNaN(width + height)) {
            throw fault.apply(
                    "A mover has either a radius, or a width and a height. Give one of the two; ignoreColumns drops a column.");
        }
        return Aabb.ofSize(-width / 2, -height / 2, width, height);
    }

    @Override
    public void add(TaggedShape shape) {
        throw InvalidInputException.of(
                "A file of movers is a table with the columns id, time, x and y. Put movers in JSON into the part named request.");
    }

    @Override
    public boolean keepsData() {
        return false;
    }

    public List<Mover> movers() {
        var movers = new ArrayList<Mover>();
        tracks.forEach((key, track) -> {
            Shape shape = track.shape != null ? track.shape : fallback;
            if (shape == null) {
                throw RADIUS.fault("The mover " + Quote.of(key.id)
                        + " has no size. Add radius=, or width= and height=, as options or as columns.");
            }
            budget.reserve((long) TimedPath.BYTES_PER_WAYPOINT * track.byTime.size());
            movers.add(new Mover(
                    new TaggedShape(shape, track.tags), new TimedPath(List.copyOf(track.byTime.values())), null));
        });
        held.close();
        return movers;
    }

    RowShapes rows(Columns columns, RowShapes.Tagger tagger) {
        return new Rows(columns, tagger);
    }

    private final class Rows implements RowShapes {
        private final Columns columns;
        private final RowShapes.Tagger tagger;
        private final int time;
        private final int x;
        private final int y;
        private final int angle;

        /** The nearest description of a shape, which tells the unused columns that could change a mover. */
        private final ShapeSchema schema;

        Rows(Columns columns, RowShapes.Tagger tagger) {
            Header header = columns.header();
            this.columns = columns;
            this.tagger = tagger;
            time = columns.has(Role.TIME)
                    ? columns.of(Role.TIME)
                    : IntStream.of(header.where(name -> Role.TIME.equals(Role.find(name))))
                            .findFirst()
                            .orElse(ABSENT);
            x = columns.of(columns.of(ShapeField.CENTER_X) != ABSENT ? ShapeField.CENTER_X : ShapeField.X);
            y = columns.of(columns.of(ShapeField.CENTER_Y) != ABSENT ? ShapeField.CENTER_Y : ShapeField.Y);
            angle = columns.of(ShapeField.ANGLE_DEGREES);
            boolean boxes = columns.of(ShapeField.WIDTH) != ABSENT || fallback instanceof Aabb;
            schema = !boxes ? ShapeSchema.CIRCLE : angle == ABSENT ? ShapeSchema.BOX_BY_CENTER : ShapeSchema.OBB;
            if (!columns.has(Role.ID) || time == ABSENT || x == ABSENT || y == ABSENT) {
                throw header.fault(
                        ABSENT,
                        "A table of movers needs the columns id, time, x and y, but has " + Quote.all(header.texts())
                                + ". Map other names as in columns=id:robot,time:t.");
            }
        }

        @Override
        public void add(Row row) {
            if (!row.has(time) || !row.has(x) || !row.has(y)) {
                throw row.fault(ABSENT, "A waypoint needs its time, x and y. Fill them in, or remove the row.");
            }
            double turn = row.isMissing(angle) ? 0 : row.number(angle);
            var place = new Waypoint(
                    time(row) + 0.0,
                    row.number(x) + 0.0,
                    row.number(y) + 0.0,
                    columns.has(Role.ANGLE_RADIANS) ? Math.toDegrees(turn) : turn);
            double radius = size(row, ShapeField.RADIUS) / (columns.has(Role.DIAMETER) ? 2 : 1);
            Shape shape = shape(
                    radius,
                    size(row, ShapeField.WIDTH),
                    size(row, ShapeField.HEIGHT),
                    detail -> row.fault(ABSENT, detail));
            Track track = track(row);
            if (shape != null && track.shape != null && !shape.equals(track.shape)) {
                throw row.fault(ABSENT, "The mover has another size in an earlier row. Give it one size.");
            }
            track.shape = shape != null ? shape : track.shape;
            budget.spend(64);
            held.add(BYTES_PER_WAYPOINT);
            Waypoint before = track.byTime.putIfAbsent(place.time(), place);
            if (before != null && !before.equals(place)) {
                throw row.fault(
                        time, "The mover is somewhere else at this time in an earlier row. Keep one of the two.");
            }
        }

        private Track track(Row row) {
            Tags tags = tagger.tags(row, schema, Compound.EMPTY);
            if (tags.id() == null) {
                throw row.fault(
                        Math.max(columns.of(Role.ID), ABSENT), "The waypoint has no id. Give it that of its mover.");
            }
            return tracks.computeIfAbsent(new Key(tags.group(), tags.id()), key -> {
                budget.countShape();
                budget.reserve(BYTES_PER_TRACK + tags.bytes());
                return new Track(tags);
            });
        }

        /** A date and time is seconds since 1970, in UTC unless it has an offset. */
        private double time(Row row) {
            if (!row.text(time).contains(":")) {
                return row.number(time);
            }
            try {
                TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                        row.text(time).replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
                Instant at =
                        parsed instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(parsed);
                return at.getEpochSecond() + at.getNano() / 1e9;
            } catch (DateTimeParseException e) {
                throw row.fault(
                        time,
                        Quote.of(row.text(time))
                                + " is not a time. Write a number, or one such as 2024-05-01T12:00:00Z.");
            }
        }

        private double size(Row row, ShapeField field) {
            return row.isMissing(columns.of(field)) ? Double.NaN : row.number(columns.of(field));
        }

        @Override
        public IntStream numberColumns(Row row) {
            return IntStream.of(
                            x,
                            y,
                            time,
                            angle,
                            columns.of(ShapeField.RADIUS),
                            columns.of(ShapeField.WIDTH),
                            columns.of(ShapeField.HEIGHT))
                    .filter(column -> column != ABSENT);
        }

        @Override
        public int fields() {
            return columns.geometry();
        }

        @Override
        public void finish() {}
    }
}
