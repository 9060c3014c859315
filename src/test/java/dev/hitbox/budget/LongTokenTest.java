package dev.hitbox.budget;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LongTokenTest implements Resources {
    private static final int BLOCK = 8 << 10;

    private final Budget budget = new Budget(Limits.DEFAULT, this);
    private long claimed;

    @Test
    void textThatYieldsShapesClaimsNothing() {
        for (int i = 0; i < 1000; i++) {
            budget.countBodyBytes(BLOCK);
            budget.countShape();
        }

        assertThat(claimed).isZero();
    }

    @Test
    void textThatYieldsNothingClaimsRoomForTheLongestString() {
        for (int i = 0; i < 1000; i++) {
            budget.countBodyBytes(BLOCK);
        }

        assertThat(claimed).isBetween(6L << 20, 8L << 20);
    }

    @Override
    public void reserve(long bytes) {
        claimed += bytes;
    }

    @Override
    public void release(long bytes) {
        claimed -= bytes;
    }

    @Override
    public boolean offload(Runnable task, Runnable afterwards) {
        return false;
    }
}
