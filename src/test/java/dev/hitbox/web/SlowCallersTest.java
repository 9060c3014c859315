package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Slow callers that hold every slot. No limit runs out here, so only displacement can make room. */
class SlowCallersTest {
    private static final int SLOTS = 4;
    private static final int LARGE_SLOTS = 3;
    private static final Duration PAUSE = Duration.ofSeconds(10);
    private static final Service SERVICE = Service.with(
            "hitbox.admission.requests=" + SLOTS,
            "hitbox.admission.upload-pause=" + PAUSE,
            "hitbox.admission.download-pause=" + PAUSE,
            "hitbox.limits.work=1d",
            "hitbox.limits.upload=1d",
            "hitbox.limits.download=1d",
            "server.tomcat.connection-timeout=5m");

    private static final String LARGE = Loads.apart(10_000);
    private static final String SMALL_LENGTH = "Content-Length: " + Loads.SMALL.length();

    private final List<RawCaller> callers = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (RawCaller caller : callers) {
            caller.close();
        }
    }

    @AfterAll
    static void stop() {
        SERVICE.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 500",
                "Transfer-Encoding: chunked",
                "Content-Length: 500\r\nContent-Type: multipart/form-data; boundary=b"
            })
    void theLongestSilentCallerGivesWayAndIsToldToRetry(String framing) throws Exception {
        RawCaller first = admit("/v1/pairs", framing);
        double refused = refusalsCounted();
        SERVICE.skip(PAUSE);
        fill(SLOTS, "/v1/overlap", SMALL_LENGTH);
        SERVICE.skip(PAUSE);

        SERVICE.post("/v1/overlap", Loads.SMALL).then().statusCode(200);

        assertThat(first.rest())
                .startsWith("HTTP/1.1 503")
                .contains("Retry-After: 1", "application/problem+json", "hitbox.admission.upload-pause");
        assertThat(refusalsCounted()).isGreaterThan(refused);
        for (RawCaller other : callers.subList(1, SLOTS)) {
            assertThat(other.send(Loads.SMALL).rest()).startsWith("HTTP/1.1 200");
        }
    }

    @Test
    void aSlowCallerKeepsItsSlotWhileOthersAreFree() throws Exception {
        fill(SLOTS - 1, "/v1/overlap", SMALL_LENGTH);
        SERVICE.skip(PAUSE);

        SERVICE.post("/v1/overlap", Loads.SMALL).then().statusCode(200);

        for (RawCaller caller : callers) {
            assertThat(caller.send(Loads.SMALL).rest()).startsWith("HTTP/1.1 200");
        }
    }

    @Test
    void tricklingIsNoWayToKeepASlot() throws Exception {
        fill(SLOTS, "/v1/overlap", "Content-Length: 100000");

        Loads.await(() -> {
            callers.forEach(RawCaller::trickle);
            SERVICE.skip(PAUSE.dividedBy(20));
            return RawCaller.exchange(SERVICE, "POST /v1/overlap HTTP/1.1").startsWith("HTTP/1.1 400");
        });
    }

    @Test
    void aCallerThatHasSentMuchOutlastsOneThatHasSentNothing() throws Exception {
        int half = LARGE.length() / 2;
        RawCaller sender =
                admit("/v1/pairs", "Content-Length: " + LARGE.length()).send(LARGE.substring(0, half));
        fill(LARGE_SLOTS, "/v1/pairs", "Content-Length: 9000000");
        SERVICE.skip(PAUSE);

        SERVICE.post("/v1/pairs", LARGE).then().statusCode(200);

        assertThat(sender.send(LARGE.substring(half)).rest()).startsWith("HTTP/1.1 200");
    }

    @Test
    void aCallerThatDoesNotReadGivesWay() throws Exception {
        int length = SERVICE.post("/v1/pairs", Loads.stacked(1200)).asByteArray().length;
        while (callers.size() < LARGE_SLOTS) {
            RawCaller nonReader = new RawCaller(SERVICE).post("/v1/pairs", Loads.stacked(1200));
            callers.add(nonReader);
            assertThat(nonReader.answerHead()).startsWith("HTTP/1.1 200").contains("Content-Length: " + length);
        }

        Loads.await(() -> {
            SERVICE.skip(PAUSE);
            return SERVICE.post("/v1/pairs", LARGE).statusCode() == 200;
        });

        var endedWhole = new ArrayList<Boolean>();
        for (RawCaller caller : callers) {
            endedWhole.add(caller.rest().length() == length);
        }
        assertThat(endedWhole).containsExactlyInAnyOrder(false, true, true);
    }

    private static double refusalsCounted() {
        return SERVICE.metrics()
                .lines()
                .filter(line -> line.matches("http_server_requests_seconds_count.*SERVER_ERROR.*\"503\".*/v1/pairs.*"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private void fill(int slots, String path, String framing) throws Exception {
        while (callers.size() < slots) {
            admit(path, framing);
        }
    }

    /** The service asks for the body only once the request has a slot, which the last test may still be leaving. */
    private RawCaller admit(String path, String framing) throws Exception {
        Loads.await(() -> {
            var caller =
                    new RawCaller(SERVICE).head("POST " + path + " HTTP/1.1\r\nExpect: 100-continue\r\n" + framing);
            if (caller.answerHead().startsWith("HTTP/1.1 100")) {
                return callers.add(caller);
            }
            caller.close();
            return false;
        });
        return callers.get(callers.size() - 1);
    }
}
