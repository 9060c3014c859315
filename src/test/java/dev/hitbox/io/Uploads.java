package dev.hitbox.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.zip.GZIPOutputStream;

/** Documents and budgets for the readers' tests. */
public final class Uploads {
    private Uploads() {}

    public static InputFile of(String text) {
        return named(null, text);
    }

    public static InputFile named(String name, String text) {
        return InputFile.open(name, new ByteArrayInputStream(text.getBytes(UTF_8)), null, Budget.standard());
    }

    public static Budget budget(long bodyBytes, int shapes) {
        return new Budget(new Limits(bodyBytes, shapes, 100, 32, 1, 1000, Duration.ofSeconds(30)), Resources.UNMETERED);
    }

    public static byte[] gzip(byte[] bytes) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
