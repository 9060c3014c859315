package dev.hitbox.io.svg;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** A finished SVG document. */
public record Picture(String svg) {
    public void write(OutputStream stream) {
        try {
            stream.write(svg.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
