package dev.hitbox.bench;

import dev.hitbox.broadphase.PairList;
import java.util.Locale;

/** A list of pairs, whose digest does not depend on their order. */
record PairAnswer(PairList pairs) implements Contender.Answer {
    @Override
    public String digest() {
        long sum = 0;
        for (int i = 0; i < pairs.size(); i++) {
            sum += scramble(scramble(pairs.get(i)));
        }
        return String.format(Locale.ROOT, "%,d pairs, hash %08x", pairs.size(), Long.hashCode(sum));
    }

    private static long scramble(long bits) {
        return (bits ^ (bits >>> 29)) * 0x9E3779B97F4A7C15L;
    }
}
