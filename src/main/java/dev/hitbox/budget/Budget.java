package dev.hitbox.budget;

import dev.hitbox.error.LimitException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * What one request has left: time, memory and room in its answer. Every loop whose length the caller controls
 * {@linkplain #spend spends} from it, and everything that grows with the input or the answer is {@linkplain #reserve
 * reserved} before it is allocated.
 *
 * <p>Every claim has an owner that gives it back: the request, a {@linkplain #scoped scope} within it, or a {@link
 * Reservation}.
 *
 * <p>A budget belongs to one thread; {@link Parallel} gives each of its workers a view of its own.
 */
public final class Budget {
    /** A unit of work is a few nanoseconds, so the clock is read a few thousand times a second. */
    private static final long WORK_PER_CLOCK_READING = 1 << 16;

    /** Small claims are pooled, so that a claim per shape does not touch state shared between threads. */
    private static final long BYTES_PER_CLAIM = 1 << 16;

    /** A parser keeps several copies of its current token (a string or a cell), up to the longest that it accepts. */
    private static final long BYTES_PER_TOKEN_BYTE = 8;

    private static final long MAX_TOKEN_LENGTH = 1 << 20;

    /** What a parser reads ahead in any case. */
    private static final long READ_AHEAD = 32 << 10;

    private final Limits limits;
    private final Resources resources;
    private final MonotonicClock clock;
    private final AtomicLong deadline;
    private final Stopwatch stopwatch;
    private long spent;
    private long nextClockReading = WORK_PER_CLOCK_READING;

    private long unclaimedBytes;
    private long shapes;
    private long bodyBytes;
    private long tokenBytes;
    private long longestToken = READ_AHEAD;

    public Budget(Limits limits, Resources resources) {
        this(limits, resources, MonotonicClock.SYSTEM);
    }

    public Budget(Limits limits, Resources resources, MonotonicClock clock) {
        this(
                limits,
                resources,
                clock,
                new AtomicLong(clock.nanoTime() + limits.work().toNanos()),
                new Stopwatch());
    }

    private Budget(Limits limits, Resources resources, MonotonicClock clock, AtomicLong deadline, Stopwatch stopwatch) {
        this.limits = limits;
        this.resources = resources;
        this.clock = clock;
        this.deadline = deadline;
        this.stopwatch = stopwatch;
    }

    /** The default limits, on the calling thread alone. */
    public static Budget standard() {
        return new Budget(Limits.DEFAULT, Resources.UNMETERED);
    }

    public Limits limits() {
        return limits;
    }

    /** This thread's time by phase. */
    public Stopwatch stopwatch() {
        return stopwatch;
    }

    /** Counts work, in units of about one box test, and throws once the deadline has passed. */
    public void spend(long work) {
        spent += work;
        if (spent > nextClockReading) {
            nextClockReading = spent + WORK_PER_CLOCK_READING;
            checkDeadline();
        }
    }

    /** The work counted so far. Unlike a clock, it lets a search stop at the same place on every machine. */
    public long spent() {
        return spent;
    }

    /** Throws if the deadline has passed, or the request may not go on for another reason. */
    public void checkDeadline() {
        resources.working(spent);
        if (clock.nanoTime() - deadline.get() > 0) {
            throw LimitException.work(
                    "The work takes longer than the limit of %s ms (hitbox.limits.work). Ask for less in one request.",
                    limits.work().toMillis());
        }
    }

    /** Postpones the deadline by time that was spent waiting rather than working. */
    public void extendDeadline(long nanos) {
        deadline.addAndGet(nanos);
    }

    /** Claims heap until this budget's request or scope ends. Short-lived garbage needs no claim. */
    public void reserve(long bytes) {
        tokenBytes = 0;

        unclaimedBytes += bytes;
        if (unclaimedBytes > BYTES_PER_CLAIM) {
            long claim = unclaimedBytes;
            unclaimedBytes = 0;
            resources.reserve(claim);
        }
    }

    /** Passes on the small claims and releases that it has pooled, so that its resources know the exact sum. */
    public void flush() {
        long pooled = unclaimedBytes;
        unclaimedBytes = 0;
        if (pooled < 0) {
            resources.release(-pooled);
        } else {
            resources.reserve(pooled);
        }
    }

    /** Claims heap until the reservation is closed. */
    public Reservation hold(long bytes) {
        var reservation = new Reservation(this);
        reservation.add(bytes);
        return reservation;
    }

    /**
     * Runs work with a budget of its own, and then gives back all that was claimed there, by any thread. The caller
     * reserves what it keeps of the result. Time and work count as this budget's.
     */
    public <T> T scoped(Function<Budget, T> work) {
        var claims = new ScopedResources(resources);
        var scope = new Budget(limits, claims, clock, deadline, stopwatch);
        scope.spent = spent;
        scope.nextClockReading = nextClockReading;
        try {
            return work.apply(scope);
        } finally {
            spent = scope.spent;
            nextClockReading = scope.nextClockReading;
            resources.release(claims.total.get());
        }
    }

    /** Keeps the sum of a scope's claims. */
    private record ScopedResources(Resources outer, AtomicLong total) implements Resources {
        ScopedResources(Resources outer) {
            this(outer, new AtomicLong());
        }

        @Override
        public void reserve(long bytes) {
            total.addAndGet(bytes);
            outer.reserve(bytes);
        }

        @Override
        public void release(long bytes) {
            total.addAndGet(-bytes);
            outer.release(bytes);
        }

        @Override
        public void working(long spent) {
            outer.working(spent);
        }

        @Override
        public boolean offload(Runnable task, Runnable afterwards) {
            return outer.offload(task, afterwards);
        }
    }

    void release(long bytes) {
        unclaimedBytes -= bytes;
        if (unclaimedBytes < -BYTES_PER_CLAIM) {
            resources.release(-unclaimedBytes);
            unclaimedBytes = 0;
        }
    }

    /** Counts decompressed bytes of the request: its body, and whatever is packed inside it. */
    public void countBodyBytes(long bytes) {
        bodyBytes += bytes;
        requireBodyFits(bodyBytes);
        reserveToken(Math.min(MAX_TOKEN_LENGTH, tokenBytes + bytes));
    }

    /** Bytes read since the last shape or reservation may all be one token, growing in the parser's own buffers. */
    private void reserveToken(long length) {
        if (length > longestToken) {
            reserve(BYTES_PER_TOKEN_BYTE * (length - longestToken));
            longestToken = length;
        }
        tokenBytes = length;
    }

    public void requireBodyFits(long bytes) {
        if (bytes > limits.bodyBytes()) {
            throw LimitException.input(
                    "The body is larger than the limit of %s bytes after decompression (hitbox.limits.body-size)."
                            + " Split the request.",
                    limits.bodyBytes());
        }
    }

    public void countShape() {
        countShapes(1);
    }

    public void countShapes(int count) {
        spend(32L * count);
        tokenBytes = 0;
        shapes += count;
        if (shapes > limits.shapes()) {
            throw LimitException.input(
                    "The request has more than the limit of %s shapes (hitbox.limits.shapes). Split the scene.",
                    limits.shapes());
        }
    }

    /** The shapes counted so far. */
    public long shapes() {
        return shapes;
    }

    public void requireVerticesFit(int vertices) {
        if (vertices > limits.vertices()) {
            throw LimitException.input(
                    "A shape has more than the limit of %s vertices (hitbox.limits.vertices). Simplify or split it.",
                    limits.vertices());
        }
    }

    /**
     * Checks the size that an answer has reached.
     *
     * @param what the items, in the plural
     * @param remedy a sentence on how to get fewer
     */
    public void requireAnswerFits(long items, String what, String remedy) {
        if (items > limits.answerItems()) {
            throw LimitException.work(
                    "The answer would have more than the limit of %s %s (hitbox.limits.answer-items). %s",
                    limits.answerItems(), what, remedy);
        }
    }

    /** A budget with the same limits, deadline and resources. */
    public Budget forAnotherThread() {
        return new Budget(limits, resources, clock, deadline, new Stopwatch());
    }

    /** Takes over the pooled reservations and releases of another thread's budget, once that thread is done with it. */
    void absorb(Budget other) {
        if (other.unclaimedBytes < 0) {
            release(-other.unclaimedBytes);
        } else {
            reserve(other.unclaimedBytes);
        }
        other.unclaimedBytes = 0;
    }

    Resources resources() {
        return resources;
    }
}
