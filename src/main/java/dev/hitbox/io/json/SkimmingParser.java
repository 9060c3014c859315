package dev.hitbox.io.json;

import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.Stencil;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.UTF8StreamJsonParser;
import tools.jackson.core.sym.ByteQuadsCanonicalizer;

/** Jackson's parser, opened up so that a {@link Stencil} can take elements of a list straight from its buffer. */
final class SkimmingParser extends UTF8StreamJsonParser {
    SkimmingParser(JsonFactory factory, IOContext io, InputStream utf8, ByteQuadsCanonicalizer keys) {
        super(
                ObjectReadContext.empty(),
                io,
                factory.getStreamReadFeatures(),
                factory.getFormatReadFeatures(),
                utf8,
                keys,
                io.allocReadIOBuffer(),
                0,
                0,
                0,
                true);
    }

    /** How many bytes have been read. */
    long position() {
        return _currInputProcessed + _inputPtr;
    }

    /** What has been read since that position, or null if it has left the buffer. */
    @Nullable
    String textSince(long position) {
        long from = position - _currInputProcessed;
        return from < 0 ? null : new String(_inputBuffer, (int) from, _inputPtr - (int) from, StandardCharsets.UTF_8);
    }

    /**
     * At the end of an object in a list, takes the elements that follow for as long as they fit. Pointers, lines and
     * columns then count on as if they had been parsed.
     */
    void skim(JsonStencil element, Consumer<TaggedShape> sink) {
        Stencil stencil = element.stencil();
        int start = _inputPtr;
        while (true) {
            int end = stencil.fit(_inputBuffer, _inputPtr, _inputEnd);
            TaggedShape shape = end == Stencil.MISFIT ? null : stencil.build();
            if (shape == null) {
                break;
            }
            sink.accept(shape);
            _inputPtr = end;
            _currInputRow += element.lines();
            _streamReadContext.expectComma();
        }
        if (element.lines() > 0 && _inputPtr > start) {
            findStartOfLine();
        }
    }

    private void findStartOfLine() {
        _currInputRowStart = _inputPtr;
        while (_inputBuffer[_currInputRowStart - 1] != '\n') {
            _currInputRowStart--;
        }
    }
}
