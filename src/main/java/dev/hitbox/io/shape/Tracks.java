package dev.hitbox.io.shape;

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
import dev.hitbox.io.Ambiguities;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Real;
import dev.hitbox.query.paths.Mover;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers movers from tables with a row for each waypoint, in any order. They keep the order in which their ids appear. */
public final class Tracks implements ShapeSink {
    private static final Option<Double> RADIUS = new Option<>(
            "radius", Real.MAGNITUDE, "For a table of `movers`: the radius of each that has no size in its rows.");
    private static final Option<Double> WIDTH = new Option<>(
            "width",
            Real.MAGNITUDE,
            "For a table of `movers`: with `height`, the box of each that has no size in its rows. At an angle of 0 it lies along x.");
    private static final Option<Double> HEIGHT =
            new Option<>("height", Real.MAGNITUDE, "For a table of `movers`: see `width`.");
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
        this.fallback =
                shape(options.get(RADIUS, Double.NaN), options.get(WIDTH, Double.NaN), options.get(HEIGHT, Double.NaN));
    }

    /** A circle or a box about the origin; null if all the sizes are NaN, which stands for none. */
    public static @Nullable Shape shape(double radius, double width, double height) {
        if (radius < 0 || width < 0 || height < 0) {
            throw InvalidInputException.of("A mover's size must be 0 or more.");
        }
        if (Double.isNaN(width) && Double.isNaN(height)) {
            return Double.isNaN(radius) ? null : new Circle(0, 0, radius);
        }
        if (!Double.isNaN(radius) || Double.isNaN(width + height)) {
            throw InvalidInputException.of(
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

    /** A mover without a size is noted among the ambiguities, so that one refusal names all that is to be added. */
    public List<Mover> movers(Ambiguities ambiguities) {
        var movers = new ArrayList<Mover>();
        tracks.forEach((key, track) -> {
            Shape shape = track.shape != null ? track.shape : fallback;
            if (shape == null) {
                ambiguities.add(RADIUS.fault("The mover " + Quote.of(key.id)
                        + " has no size. Add radius=, or width= and height=, as options or as columns."));
                shape = Compound.EMPTY;
            }
            budget.reserve((long) TimedPath.BYTES_PER_WAYPOINT * track.byTime.size());
            movers.add(new Mover(
                    new TaggedShape(shape, track.tags), new TimedPath(List.copyOf(track.byTime.values())), null));
        });
        held.close();
        return movers;
    }

    /** Whether the options give the movers a box. */
    public boolean hasBoxes() {
        return fallback instanceof Aabb;
    }

    /** Takes a waypoint of the mover with the id in those tags, and the mover's shape if the row gives one. */
    public void add(Tags tags, Waypoint place, @Nullable Shape shape) {
        if (tags.id() == null) {
            throw InvalidInputException.of("The waypoint has no id. Give it that of its mover.");
        }
        Track track = tracks.computeIfAbsent(new Key(tags.group(), tags.id()), key -> {
            budget.countShape();
            budget.reserve(BYTES_PER_TRACK + tags.bytes());
            return new Track(tags);
        });
        if (shape != null && track.shape != null && !shape.equals(track.shape)) {
            throw InvalidInputException.of("The mover has another size in an earlier row. Give it one size.");
        }
        track.shape = shape != null ? shape : track.shape;
        budget.spend(64);
        held.add(BYTES_PER_WAYPOINT);
        Waypoint before = track.byTime.putIfAbsent(place.time(), place);
        if (before != null && !before.equals(place)) {
            throw InvalidInputException.of(
                    "The mover is somewhere else at this time in an earlier row. Keep one of the two.");
        }
    }
}
