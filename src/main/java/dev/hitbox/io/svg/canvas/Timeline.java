package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.Bounds;
import java.util.List;
import java.util.function.IntConsumer;

/** A span of time that plays in a loop, as SMIL animations of the element that is open in the buffer. */
public record Timeline(SvgBuffer out, double start, double end) {
    private static final double SECONDS = 8;

    /** The rest of the loop holds the last moment, so that it can be seen. */
    private static final double PLAYING_SHARE = 0.92;

    /** However brief something is, it shows for this share of the loop. */
    private static final double MIN_SHOWN_SHARE = 0.015;

    public record Span(double start, double end) {}

    /** Interpolates a transform between the values that {@code value} writes for rising times. */
    public void transform(String type, double[] times, IntConsumer value) {
        out.add("<animateTransform attributeName=\"transform\" type=\"", type, "\" keyTimes=\"0");
        for (double time : times) {
            out.add(";", keyTime(share(time)));
        }
        out.add(";1\" values=\"");
        for (int i = -1; i <= times.length; i++) {
            out.add(i < 0 ? "" : ";");
            value.accept(Math.max(0, Math.min(times.length - 1, i)));
        }
        loop();
    }

    /** Makes the element opaque during spans that are sorted by their start, and gives it this opacity otherwise. */
    public void showDuring(List<Span> spans, String otherwise) {
        out.add("<animate attributeName=\"opacity\" calcMode=\"discrete\" keyTimes=\"0");
        double last = 0;
        for (Span span : spans) {
            double from = Math.max(last, share(span.start));
            last = Math.max(from, span.end < end ? Math.max(share(span.end), share(span.start) + MIN_SHOWN_SHARE) : 1);
            out.add(";", keyTime(from), ";", keyTime(last));
        }
        out.add("\" values=\"", otherwise, (";1;" + otherwise).repeat(spans.size()));
        loop();
    }

    /** A bar that grows along the top of the panel. */
    public void progress(Bounds panel) {
        out.add("<line class=\"progress\" y1=\"", panel.minY(), "\" y2=\"", panel.minY(), "\">");
        out.add("<animate attributeName=\"x2\" keyTimes=\"0;", keyTime(PLAYING_SHARE), ";1\"");
        out.add(" values=\"0;", panel.maxX(), ";", panel.maxX());
        loop();
        out.add("</line>\n");
    }

    private double share(double time) {
        return end > start ? PLAYING_SHARE * ((time - start) / (end - start)) : 0;
    }

    private static String keyTime(double share) {
        return Captions.number(Math.rint(share * 1e5) / 1e5, 5);
    }

    private void loop() {
        out.add("\" dur=\"", SECONDS, "s\" repeatCount=\"indefinite\"/>");
    }
}
