package dev.hitbox.geometry;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A sorted sample of a long list, for estimating quantiles. Positions follow the golden-ratio sequence, which is
 * deterministic and does not alias with input laid out in rows.
 */
public final class SortedSample {
    /** 2³² divided by the golden ratio, whose multiples spread evenly. */
    private static final int GOLDEN_RATIO_32 = 0x9E3779B9;

    private final double[] values;
    private int size;

    /** Takes about √n of the values at 0 to {@code n - 1}, passing over any NaN. */
    public SortedSample(int n, IntToDoubleFunction valueAt) {
        values = new double[4 + (int) Math.sqrt(n)];
        for (int sample = 0; sample < values.length; sample++) {
            double value = valueAt.applyAsDouble(position(sample, n));
            if (!Double.isNaN(value)) {
                values[size++] = value;
            }
        }
        Arrays.sort(values, 0, size);
    }

    /** The position below {@code n} of the given sample. */
    public static int position(int sample, int n) {
        return (int) ((Integer.toUnsignedLong((sample + 1) * GOLDEN_RATIO_32) * n) >>> 32);
    }

    /** The value that a fraction of the others lie below; 0 if there are none. */
    private double quantile(double fraction) {
        return values[(int) (fraction * (size - 1) + 0.5)];
    }

    public double interquartileRange() {
        return quantile(0.75) - quantile(0.25);
    }

    /** The least value that is no outlier by Tukey's rule. */
    public double low() {
        double fence = quantile(0.25) - 1.5 * interquartileRange();
        int i = 0;
        while (values[i] < fence) {
            i++;
        }
        return values[i];
    }

    /** The greatest value that is no outlier by Tukey's rule. */
    public double high() {
        double fence = quantile(0.75) + 1.5 * interquartileRange();
        int i = Math.max(0, size - 1);
        while (values[i] > fence) {
            i--;
        }
        return values[i];
    }
}
