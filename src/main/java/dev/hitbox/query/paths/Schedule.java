package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.paths.Mover.Idle;
import dev.hitbox.query.paths.PathsQuery.Turns;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers a {@link PathsQuery}: applies {@code turns} and {@code idle} to its paths, and searches them for conflicts. It
 * refuses a query whose answer would rest on a guess at either.
 */
public final class Schedule {
    private final PathsQuery query;
    private final @Nullable LocalProjection projection;
    private final ConflictSearch search;
    private final Budget budget;
    private final double start;
    private final double end;

    /** The index is that of the query's obstacles. */
    public Schedule(PathsQuery query, SceneIndex obstacles, Budget budget) {
        this.query = query;
        this.budget = budget;
        projection = query.obstacles().isLonLat() ? new LocalProjection(query, budget) : null;
        search = new ConflictSearch(query, obstacles, projection, budget);
        start = query.movers().stream()
                .mapToDouble(mover -> mover.path().start())
                .min()
                .orElse(0);
        end = query.movers().stream()
                .mapToDouble(mover -> mover.path().end())
                .max()
                .orElse(0);
    }

    public PathsQuery.Answer answer() {
        if (query.turns() == null) {
            requireNoWraps();
        }
        List<Mover> movers = resolved(query.turns());
        List<Conflict> conflicts = search.conflicts(movers);
        needOfIdle(movers, () -> conflicts).ifPresent(detail -> {
            throw InvalidInputException.at("/idle", detail);
        });
        return new PathsQuery.Answer(conflicts, movers, projection);
    }

    /** The movers on the paths that they really take. One whose {@code idle} is not given counts as absent. */
    private List<Mover> resolved(@Nullable Turns turns) {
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
        return new Mover(mover.shape(), path, mover.idle());
    }

    /** Refuses a leg that may be a heading that wraps, as from 179 to -179, of a mover that turning changes. */
    private void requireNoWraps() {
        for (int m = 0; m < query.movers().size(); m++) {
            Mover mover = query.movers().get(m);
            budget.spend(mover.path().size());
            for (int i = 1; i < mover.path().size(); i++) {
                double from = mover.path().get(i - 1).angleDegrees();
                double to = mover.path().get(i).angleDegrees();
                if (mayWrap(Math.min(from, to), Math.max(from, to))
                        && !isCentredDisc(mover.shape().shape())) {
                    throw InvalidInputException.at(
                            "/movers/" + m + "/path/" + i + "/angleDegrees",
                            "The leg from " + from + " to " + to + " degrees could turn either way. Add turns=shortest"
                                    + " if the angles are headings that wrap, or turns=literal to turn by their"
                                    + " difference." + needOfIdleEitherWay());
                }
            }
        }
    }

    private static boolean mayWrap(double low, double high) {
        return high - low > 180 && ((low >= -180 && high <= 180) || (low >= 0 && high < 360));
    }

    private static boolean isCentredDisc(Shape shape) {
        return (shape instanceof Circle || shape instanceof Point)
                && shape.vertices().get(0).isZero();
    }

    /** Asks for {@code idle} too if either way of turning would need it, so that one more try is enough. */
    private String needOfIdleEitherWay() {
        return Stream.of(Turns.values())
                .map(this::resolved)
                .flatMap(movers -> needOfIdle(movers, () -> search.conflicts(movers)).stream())
                .findFirst()
                .map(detail -> " " + detail)
                .orElse("");
    }

    /** Why {@code idle} must be given, if parking those that have none would bring another pair into conflict. */
    private Optional<String> needOfIdle(List<Mover> movers, Supplier<List<Conflict>> conflicts) {
        if (movers.stream()
                .noneMatch(mover -> mover.idle() == null
                        && (start < mover.path().start() || mover.path().end() < end))) {
            return Optional.empty();
        }
        List<Mover> parked = movers.stream()
                .map(mover -> mover.idle() == null ? parked(mover) : mover)
                .toList();
        return search.addedByParking(movers, parked, conflicts.get())
                .map(added -> "Movers " + added.a() + " and " + added.b() + " conflict at time " + added.start()
                        + " only if a mover stays in place outside the times of its path. Add idle=parked if it"
                        + " does, or idle=absent if it is gone. A mover may also have an idle of its own.");
    }
}
