package dev.hitbox.io.svg;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.LabelPlacer;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.SvgBuffer;
import dev.hitbox.io.svg.canvas.Viewport;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Consumer;

/** The page layout: title and subtitle, then the scene, then a legend and the coordinate range. */
public record Page(String title, String subtitle, String legend) {
    public static final double HEADER = 62;

    private static final double FOOTER = 48;
    private static final double INDENT = 20;
    private static final String STYLES = styles();

    /** A picture of one panel. */
    public Picture draw(RenderContext context, Extent extent, Consumer<Panel> drawing) {
        Viewport viewport = viewport(context, extent);
        return frame(context, viewport, out -> {
            var panel = new Panel(out, viewport);
            drawing.accept(panel);
            panel.finish();
        });
    }

    public static Viewport viewport(RenderContext context, Extent extent) {
        return new Viewport(extent, context.yAxis(), new Vec(0, HEADER), Viewport.PAGE_WIDTH);
    }

    /** A picture of any content, which ends with the {@code lowest} viewport. */
    public Picture frame(RenderContext context, Viewport lowest, Consumer<SvgBuffer> content) {
        Bounds panel = lowest.panel();
        var size = new Vec(Viewport.PAGE_WIDTH, panel.maxY() + FOOTER);
        var out = new SvgBuffer(context.budget());
        out.add("<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" viewBox=\"0 0 ", size, "\"");
        out.add(" width=\"", size.x(), "\" height=\"", size.y(), "\">\n");
        out.add("<title>").text(title).add("</title>\n<desc>").text(subtitle).add("</desc>\n", STYLES);
        out.add("<rect class=\"paper\" width=\"100%\" height=\"100%\" rx=\"10\"/>\n");
        LabelPlacer.write(out, new Vec(INDENT, 25), "title", title);
        LabelPlacer.write(out, new Vec(INDENT, 46), "caption", subtitle);
        content.accept(out);
        LabelPlacer.write(out, new Vec(INDENT, panel.maxY() + 11), "caption", legend);
        LabelPlacer.write(out, new Vec(INDENT, panel.maxY() + 29), "caption", lowest.describe());
        return new Picture(out.add("</svg>\n").toString());
    }

    private static String styles() {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream("/picture-styles.xml"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
