package dev.hitbox.io.json;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.value.NumberText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * Writes an answer's members. Numbers take their shortest form that reads back exactly, the same on every JDK; whole
 * ones have no fraction, and −0 is 0.
 */
public final class JsonOut {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            // Escapes can carry half of a surrogate pair, which a caller's id may hold and UTF-8 cannot.
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private final JsonGenerator json;

    private JsonOut(JsonGenerator json) {
        this.json = json;
    }

    /** Writes one object on one line, without flushing the stream. */
    public static void line(OutputStream stream, Consumer<JsonOut> members) {
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), stream)) {
            var out = new JsonOut(json);
            out.object(() -> members.accept(out));
            json.writeRaw('\n');
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        }
    }

    /** A line of a stream that the caller reads as it comes. */
    public static void flushedLine(OutputStream stream, Consumer<JsonOut> members) {
        line(stream, members);
        try {
            stream.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For loops that write millions of items. */
    public JsonGenerator generator() {
        return json;
    }

    /** An element of a list. */
    public void object(Runnable members) {
        json.writeStartObject();
        members.run();
        json.writeEndObject();
    }

    public void object(String name, Runnable members) {
        json.writeName(name);
        object(members);
    }

    /** A list of objects, each with the members that {@code members} writes for it. */
    public <T> void objects(String name, List<T> items, Consumer<T> members) {
        list(name, items, item -> object(() -> members.accept(item)));
    }

    /** The same with an object for each index from {@code from} up to, but not including, {@code to}. */
    public void objects(String name, int from, int to, IntConsumer members) {
        json.writeArrayPropertyStart(name);
        for (int i = from; i < to; i++) {
            json.writeStartObject();
            members.accept(i);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** A list whose name, if it has one, has been written. */
    public void list(Runnable elements) {
        json.writeStartArray();
        elements.run();
        json.writeEndArray();
    }

    /** {@code [x, y]}. */
    void position(Points points, int i) {
        json.writeStartArray();
        number(points.x(i));
        number(points.y(i));
        json.writeEndArray();
    }

    /** A list of so many positions, which start again after the last. */
    void positions(Points points, int count) {
        list(() -> IntStream.range(0, count).forEach(i -> position(points, i % points.size())));
    }

    public <T> void list(String name, List<T> items, Consumer<T> element) {
        json.writeArrayPropertyStart(name);
        items.forEach(element);
        json.writeEndArray();
    }

    public void indices(String name, IntStream indices) {
        json.writeArrayPropertyStart(name);
        indices.forEach(json::writeNumber);
        json.writeEndArray();
    }

    public void number(String name, long value) {
        json.writeNumberProperty(name, value);
    }

    public void number(String name, double value) {
        json.writeName(name);
        number(value);
    }

    public void number(double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalStateException("JSON has no " + value);
        }
        if (NumberText.isWrittenWhole(value)) {
            json.writeNumber((long) value);
        } else {
            json.writeNumber(value);
        }
    }

    public void flag(String name, boolean value) {
        json.writeBooleanProperty(name, value);
    }

    /** Left out if null. */
    public void text(String name, @Nullable String value) {
        if (value != null) {
            json.writeStringProperty(name, value);
        }
    }

    public void vector(String name, Vec value) {
        json.writeObjectPropertyStart(name);
        number("x", value.x());
        number("y", value.y());
        json.writeEndObject();
    }

    /** Left out if there are none. */
    public void warnings(List<String> texts) {
        if (!texts.isEmpty()) {
            list("warnings", texts, json::writeString);
        }
    }
}
