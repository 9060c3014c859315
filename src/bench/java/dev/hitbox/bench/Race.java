package dev.hitbox.bench;

import java.util.ArrayList;
import java.util.List;

/** Times contenders in turns, so that drift in the machine's speed affects all alike, and checks that they agree. */
final class Race {
    private static final int ROUNDS = Integer.getInteger("rounds", 5);

    /** A quick contender repeats its work to fill a turn. */
    private static final double TURN_MILLIS = 100;

    private static final double WARM_UP_MILLIS = 700;

    /** A peer is given up when it takes this many times as long as an earlier one, and at least the least patience. */
    private static final double HOPELESS = 2;

    private static final double MIN_PATIENCE_MILLIS = 1_500;
    private static final double MAX_PATIENCE_MILLIS = 120_000;

    /** @param millis the median; or, for a contender that did not finish, how long it was given */
    record Time(Contender contender, double millis, boolean finished) {}

    record Result(String digest, List<Time> times) {}

    private String digest = "";

    private Race() {}

    static Result run(List<Contender> contenders) {
        var race = new Race();
        List<Lane> lanes =
                contenders.stream().map(contender -> race.new Lane(contender)).toList();
        double patience = MAX_PATIENCE_MILLIS;
        for (Lane lane : lanes) {
            double millis = lane.warmUp(patience);
            if (lane.contender.role() == Contender.Role.PEER) {
                patience = Math.min(patience, Math.max(MIN_PATIENCE_MILLIS, HOPELESS * millis));
            }
        }
        for (int round = 0; round < ROUNDS; round++) {
            lanes.forEach(Lane::takeTurn);
        }
        return new Result(race.digest, lanes.stream().map(Lane::time).toList());
    }

    private void requireAgreement(Contender contender, String found) {
        if (!digest.isEmpty() && !digest.equals(found)) {
            throw new IllegalStateException(contender.name() + " found " + found + ", not " + digest);
        }
        digest = found;
    }

    private final class Lane {
        private final Contender contender;
        private final List<Double> millis = new ArrayList<>();
        private double givenUpAfter;

        Lane(Contender contender) {
            this.contender = contender;
        }

        double warmUp(double patience) {
            try {
                repeat(WARM_UP_MILLIS, patience);
            } catch (Cutoff.Passed e) {
                givenUpAfter = patience;
            }
            double warm = time().millis();
            millis.clear();
            return warm;
        }

        void takeTurn() {
            if (givenUpAfter == 0) {
                repeat(TURN_MILLIS, 10 * MAX_PATIENCE_MILLIS);
            }
        }

        Time time() {
            return givenUpAfter > 0
                    ? new Time(contender, givenUpAfter, false)
                    : new Time(contender, millis.stream().sorted().toList().get(millis.size() / 2), true);
        }

        private void repeat(double forMillis, double patience) {
            System.gc(); // Nobody pays for another's garbage.
            for (double spent = 0; spent < forMillis; spent += millis.get(millis.size() - 1)) {
                long start = System.nanoTime();
                Contender.Answer answer = contender.work().apply(Cutoff.after(patience));
                millis.add((System.nanoTime() - start) / 1e6);
                if (contender.role() != Contender.Role.FLOOR) {
                    requireAgreement(contender, answer.digest());
                }
            }
        }
    }
}
