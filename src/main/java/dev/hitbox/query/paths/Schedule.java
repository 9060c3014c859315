package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.paths.Mover.Idle;
import dev.hitbox.query.paths.PathsQuery.Turns;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers a {@link PathsQuery}: applies {@code turns} and {@code idle} to its paths, and searches them for conflicts. It
 * refuses a query whose answer would rest on a guess at either.
 */
public final class Schedule {
    private final PathsQuery query;
    private final @Nullable LocalProjection projection;
    private final Budget budget;
    private final double start;
    private final double end;

    /** With a projection, the obstacles are in its plane already, and the paths still in degrees. */
    public Schedule(PathsQuery query, @Nullable LocalProjection projection, Budget budget) {
        this.query = query;
        this.projection = projection;
        this.budget = budget;
        start = paths().mapToDouble(TimedPath::start).min().orElse(0);
        end = paths().mapToDouble(TimedPath::end).max().orElse(0);
    }

    private Stream<TimedPath> paths() {
        return query.movers().stream().map(Mover::path);
    }

    public List<Conflict> conflicts(Warnings warnings) {

        var search = new ConflictSearch(query, budget, warnings);
        Violation wrap = query.turns() == null ? firstWrap() : null;
        if (wrap != null) {
            throw new InvalidInputException(withIdleIfNeeded(wrap, search));
        }
        List<Mover> movers = resolved(query.turns());
        List<Conflict> conflicts = search.conflicts(movers);
        Optional<Violation> parking = needOfIdle(search, movers, conflicts);
        if (parking.isPresent()) {
            throw new InvalidInputException(parking.get());
        }
        return conflicts;
    }

    /** The movers on the paths that they really take. One whose {@code idle} is not given counts as absent. */
    public List<Mover> resolved(@Nullable Turns turns) {
        return query.movers().stream()
                .map(mover -> turns == Turns.SHORTEST ? on(mover, mover.path().unwrapped()) : mover)
                .map(mover -> projection == null ? mover : on(mover, projection.path(mover.path(), budget)))
                .map(mover -> mover.idle() == Idle.PARKED ? parked(mover) : mover)
                .toList();
    }

    private Mover parked(Mover mover) {
        return on(mover, mover.path().parked(start, end));
    }

    private Mover on(Mover mover, TimedPath path) {
        budget.spend(16L * path.size());
        budget.reserve((long) TimedPath.BYTES_PER_WAYPOINT * path.size());
        return mover.on(path);
    }

    /** The first leg that may be a heading that wraps, as from 179 to -179, of a mover that turning changes. */
    private @Nullable Violation firstWrap() {
        for (int m = 0; m < query.movers().size(); m++) {
            Mover mover = query.movers().get(m);
            budget.spend(mover.path().size());
            for (int i = 1; i < mover.path().size(); i++) {
                double from = mover.path().get(i - 1).angleDegrees();
                double to = mover.path().get(i).angleDegrees();
                if (mayWrap(Math.min(from, to), Math.max(from, to))
                        && !isCentredDisc(mover.shape().shape())) {
                    return Violation.at(
                            "/movers/" + m + "/path/" + i + "/angleDegrees",
                            "The leg from " + from + " to " + to + " degrees could turn either way. Add turns=shortest"
                                    + " if the angles are headings that wrap, or turns=literal to turn by their"
                                    + " difference.");
                }
            }
        }
        return null;
    }

    private static boolean mayWrap(double low, double high) {
        return high - low > 180 && ((low >= -180 && high <= 180) || (low >= 0 && high < 360));
    }

    private static boolean isCentredDisc(Shape shape) {
        return (shape instanceof Circle || shape instanceof Point)
                && shape.vertices().get(0).isZero();
    }

    /** So that one more try is enough, also asks for {@code idle} if either way of turning would need it. */
    private Violation withIdleIfNeeded(Violation wrap, ConflictSearch search) {
        return Stream.of(Turns.values())
                .filter(turns -> leavesIdleOpen())
                .map(this::resolved)
                .flatMap(movers -> needOfIdle(search, movers, search.conflicts(movers)).stream())
                .findFirst()
                .map(idle -> Violation.at(Objects.requireNonNull(wrap.pointer()), wrap.detail() + " " + idle.detail()))
                .orElse(wrap);
    }

    private boolean leavesIdleOpen() {
        return query.movers().stream()
                .anyMatch(mover -> mover.idle() == null
                        && (start < mover.path().start() || mover.path().end() < end));
    }

    private Optional<Violation> needOfIdle(ConflictSearch search, List<Mover> movers, List<Conflict> conflicts) {
        if (!leavesIdleOpen()) {
            return Optional.empty();
        }
        List<Mover> parked = movers.stream()
                .map(mover -> mover.idle() == null ? parked(mover) : mover)
                .toList();
        return search.addedByParking(movers, parked, conflicts)
                .map(added -> Violation.at(
                        "/idle",
                        "Movers " + added.a() + " and " + added.b() + " conflict at time " + added.start()
                                + " only if a mover stays in place outside the times of its path. Add idle=parked if it"
                                + " does, or idle=absent if it is gone. A mover may also have an idle of its own."));
    }
}
