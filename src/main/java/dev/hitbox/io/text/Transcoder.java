package dev.hitbox.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hitbox.error.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/**
 * Turns text into UTF-8. Supposed UTF-8 that fails at its very first character is Windows-1252 throughout. If it fails
 * later, files of both kinds were joined, and only the offending bytes are.
 */
final class Transcoder extends BlockStream {
    static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private static final int BLOCK = 2048;
    private static final char UNDEFINED = '\uFFFD';

    private final InputStream source;
    private final ByteBuffer undecoded = ByteBuffer.allocate(BLOCK).flip();
    /** Roomy enough that decoding a block never fills it. */
    private final CharBuffer chars = CharBuffer.allocate(2 * BLOCK);

    private CharsetDecoder decoder;
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean started;
    private boolean ended;

    Transcoder(InputStream source, Charset charset) {
        this.source = source;
        this.decoder = charset.newDecoder();
    }

    @Override
    int readBlock(byte[] into, int offset, int length) throws IOException {
        while (!ready.hasRemaining()) {
            if (ended) {
                return -1;
            }
            refill();
            ready = ByteBuffer.wrap(decode().getBytes(UTF_8));
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, offset, count);
        return count;
    }

    private void refill() throws IOException {
        undecoded.compact();
        int count = source.read(undecoded.array(), undecoded.position(), undecoded.remaining());
        ended = count < 0;
        undecoded.position(undecoded.position() + Math.max(count, 0)).flip();
    }

    private String decode() {
        chars.clear();
        while (decoder.decode(undecoded, chars, ended).isError()) {
            recover();
        }
        started |= chars.position() > 0;
        return chars.flip().toString();
    }

    private void recover() {
        if (!decoder.charset().equals(UTF_8)) {
            throw notText();
        }
        if (!started && chars.position() == 0) {
            decoder = WINDOWS_1252.newDecoder();
            return;
        }
        char stray = new String(new byte[] {undecoded.get()}, WINDOWS_1252).charAt(0);
        if (stray == UNDEFINED) {
            throw notText();
        }
        chars.put(stray);
    }

    private InvalidInputException notText() {
        String tried = decoder.charset().equals(WINDOWS_1252)
                ? "UTF-8 or Windows-1252"
                : decoder.charset().name();
        return InvalidInputException.of("The text is not valid " + tried
                + ". Save it as UTF-8, or name its encoding as the charset of its content type.");
    }
}
