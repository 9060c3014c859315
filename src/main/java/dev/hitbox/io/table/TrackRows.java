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
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.stream.IntStream;

/** Rows that are each a waypoint of a mover. */
final class TrackRows implements RowShapes {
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
                : IntStream.of(header.where(name -> Role.TIME.equals(Role.find(name))))
                        .findFirst()
                        .orElse(ABSENT);
        x = columns.of(columns.of(ShapeField.CENTER_X) != ABSENT ? ShapeField.CENTER_X : ShapeField.X);
        y = columns.of(columns.of(ShapeField.CENTER_Y) != ABSENT ? ShapeField.CENTER_Y : ShapeField.Y);
        angle = columns.of(ShapeField.ANGLE_DEGREES);
        boolean boxes = columns.of(ShapeField.WIDTH) != ABSENT || tracks.hasBoxes();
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
        if (!row.text(time).contains(":")) {
            return row.number(time);
        }
        try {
            TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    row.text(time).replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
            Instant at = parsed instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(parsed);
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
