package dev.hitbox.broadphase;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Some values of a long list, sorted. The choice is fixed, and does not fall into step with the rows of a lattice. */
public final class SortedSample {
    /** 2³² divided by the golden ratio, whose multiples spread evenly. */
    private static final int GOLDEN = 0x9E3779B9;

    private final double[] values;
    private int size;

    /** Takes about √n of the values at 0 to {@code n - 1}, passing over any NaN. */
    public SortedSample(int n, IntToDoubleFunction valueAt) {
        values = new double[4 + (int) Math.sqrt(n)];
        for (int draw = 0; draw < values.length; draw++) {
            double value = valueAt.applyAsDouble(position(draw, n));
            if (!Double.isNaN(value)) {
                values[size++] = value;
            }
        }
        Arrays.sort(values, 0, size);
    }

    /** The position below {@code n} for a given draw. */
    public static int position(int draw, int n) {
        return (int) ((Integer.toUnsignedLong((draw + 1) * GOLDEN) * n) >>> 32);
    }

    /** The value that a share of the others lie below; 0 if there are none. */
    public double quantile(double share) {
        return values[(int) (share * (size - 1) + 0.5)];
    }

    /** The width of the middle half. */
    public double spread() {
        return quantile(0.75) - quantile(0.25);
    }

    /** The least value that is no outlier by Tukey's rule. */
    public double low() {
        double fence = quantile(0.25) - 1.5 * spread();
        int i = 0;
        while (values[i] < fence) {
            i++;
        }
        return values[i];
    }

    /** The greatest value that is no outlier by Tukey's rule. */
    public double high() {
        double fence = quantile(0.75) + 1.5 * spread();
        int i = Math.max(0, size - 1);
        while (values[i] > fence) {
            i--;
        }
        return values[i];
    }
}
