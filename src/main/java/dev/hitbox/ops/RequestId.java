package dev.hitbox.ops;

import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The id of the request that a thread is serving, as its answer, its problem and its log lines give it. */
public final class RequestId {
    public static final String HEADER = "X-Request-Id";

    /** That of the service's own requests. No caller can guess it, and so none can hide from the metrics behind it. */
    public static final String WARM_UP = "warm-up-" + UUID.randomUUID();

    private static final String LOG_KEY = "requestId";
    private static final Pattern SAFE_ID = Pattern.compile("[\\w.:=/+-]{1,64}");

    private RequestId() {}

    /** Keeps the caller's id if it is safe to repeat anywhere, and otherwise makes one. */
    public static String begin(@Nullable String offered) {
        String id = offered != null && SAFE_ID.matcher(offered).matches()
                ? offered
                : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        MDC.put(LOG_KEY, id);
        return id;
    }

    public static @Nullable String current() {
        return MDC.get(LOG_KEY);
    }

    static boolean isWarmUp() {
        return WARM_UP.equals(current());
    }

    public static void end() {
        MDC.remove(LOG_KEY);
    }
}
