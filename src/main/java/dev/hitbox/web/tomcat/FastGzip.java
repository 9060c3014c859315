package dev.hitbox.web.tomcat;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.tomcat.util.http.parser.AcceptEncoding;
import org.springframework.http.HttpHeaders;

/** Gzip for large answers. Tomcat's level cannot be set, and at it compressing takes longer than the geometry. */
public final class FastGzip extends GZIPOutputStream {
    private static final int BUFFER = 8 << 10;

    private FastGzip(OutputStream out) throws IOException {
        super(out, BUFFER, true);
        def.setLevel(Deflater.BEST_SPEED);
    }

    public static boolean isAccepted(HttpServletRequest request) throws IOException {
        String header = request.getHeader(HttpHeaders.ACCEPT_ENCODING);
        return header != null
                && AcceptEncoding.parse(new StringReader(header)).stream()
                        .anyMatch(accepted -> accepted.getEncoding().equalsIgnoreCase("gzip"));
    }

    public static FastGzip begin(HttpServletResponse response, OutputStream out) throws IOException {
        response.setHeader(HttpHeaders.CONTENT_ENCODING, "gzip");
        response.addHeader(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        return new FastGzip(out);
    }

    /** Writes the trailer. An answer that fails gets none, and so cannot pass for a whole one. */
    public void complete() {
        try {
            finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Frees the compressor's native memory, and writes nothing. */
    public void free() {
        def.end();
    }
}
