package dev.hitbox.io.table;

import static dev.hitbox.io.feature.Cells.ABSENT;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.Tracks;
import dev.hitbox.query.paths.Waypoint;
import dev.hitbox.value.Names;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows that are each a waypoint of a mover. */
final class TrackRows implements RowShapes {
    /** What a date or a time of day has, and no number. */
    private static final Pattern DATE_LIKE = Pattern.compile(":|^\\d{4}[-/]\\d");

    /** ISO 8601 and what databases make of it: a space for the T, and an offset of +01, +0100, +01:00 or UTC. */
    private static final DateTimeFormatter DATE_TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu[-][/]MM[-][/]dd[['T'][ ]")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ]['UTC'][XXX][X]['['VV']']]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT)
            .withZone(ZoneOffset.UTC);

    private final Columns columns;
    private final Tagger tagger;
    private final Tracks tracks;
    private final int time;
    private final int x;
    private final int y;
    private final int angle;

    /** The nearest description of a shape, which tells the unused columns that could change a mover. */
    private final ShapeSchema schema;

    TrackRows(Columns columns, Tagger tagger, Tracks tracks) {
        this.tracks = tracks;
        Header header = columns.header();
        this.columns = columns;
        this.tagger = tagger;
        time = columns.has(Role.TIME)
                ? columns.of(Role.TIME)
                : Stream.of("time", "timestamp")
                        .flatMapToInt(word -> named(header, word))
                        .findFirst()
                        .orElse(ABSENT);
        x = columns.of(columns.of(ShapeField.CENTER_X) != ABSENT ? ShapeField.CENTER_X : ShapeField.X);
        y = columns.of(columns.of(ShapeField.CENTER_Y) != ABSENT ? ShapeField.CENTER_Y : ShapeField.Y);
        angle = columns.of(ShapeField.ANGLE_DEGREES);
        boolean boxes = columns.of(ShapeField.WIDTH) != ABSENT || tracks.hasBoxes();
        schema = !boxes ? ShapeSchema.CIRCLE : angle == ABSENT ? ShapeSchema.BOX_BY_CENTER : ShapeSchema.OBB;
        requireColumns(header);
    }

    private static IntStream named(Header header, String word) {
        return IntStream.of(header.where(name -> Names.fold(name.word()).equals(word)));
    }

    /** Names all that the header lacks at once. */
    private void requireColumns(Header header) {
        var faults = new ArrayList<String>();
        List<String> missing = Stream.of(
                        columns.has(Role.ID) ? "" : "id",
                        time != ABSENT ? "" : "time",
                        x != ABSENT ? "" : "x",
                        y != ABSENT ? "" : "y")
                .filter(name -> !name.isEmpty())
                .toList();
        if (!missing.isEmpty()) {
            faults.add("A table of movers needs the columns id, time, x and y, but has " + Quote.all(header.texts())
                    + (x == ABSENT && columns.has(Role.GEOMETRY)
                            ? ". A geometry is not read here: put its x and y in columns"
                            : "")
                    + ". Add " + missing.stream().collect(Collectors.joining(":NAME,", "columns=", ":NAME"))
                    + ", with the names of yours.");
        }
        int width = columns.of(ShapeField.WIDTH);
        if (width != ABSENT && columns.of(ShapeField.HEIGHT) == ABSENT) {
            named(header, "length")
                    .findFirst()
                    .ifPresent(length -> faults.add(
                            "A mover's width lies along its heading, so for a length and a width add columns=width:"
                                    + header.typed(length) + ",height:" + header.typed(width) + "."));
        }
        if (!faults.isEmpty()) {
            throw header.fault(ABSENT, String.join(" ", faults));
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
        double width = size(row, ShapeField.WIDTH);
        double height = size(row, ShapeField.HEIGHT);
        Tags tags = tagger.tags(row, schema, Compound.EMPTY);
        try {
            tracks.add(tags, place, Tracks.shape(radius, width, height));
        } catch (InvalidInputException e) {
            throw row.fault(ABSENT, e.violations().get(0).detail());
        }
    }

    /** A date and time is seconds since 1970, in UTC unless it has an offset. */
    private double time(Row row) {
        if (!DATE_LIKE.matcher(row.text(time)).find()) {
            return row.number(time);
        }
        try {
            Instant at = DATE_TIME.parse(row.text(time).strip(), Instant::from);
            return at.getEpochSecond() + at.getNano() / 1e9;
        } catch (DateTimeParseException e) {
            throw row.fault(
                    time,
                    Quote.of(row.text(time)) + " is not a time. Write a number, or one such as 2024-05-01T12:00:00Z.");
        }
    }

    private double size(Row row, ShapeField field) {
        return row.isMissing(columns.of(field)) ? Double.NaN : row.number(columns.of(field));
    }

    @Override
    public int fields() {
        return columns.geometry();
    }

    int timeColumn() {
        return time;
    }

    @Override
    public void finish() {}
}
