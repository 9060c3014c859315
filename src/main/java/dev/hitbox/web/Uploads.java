package dev.hitbox.web;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Quote;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Names;
import dev.hitbox.io.Options;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.InvalidFileNameException;
import org.apache.tomcat.util.http.fileupload.servlet.ServletRequestContext;

/**
 * The files of a multipart body. They are read through Tomcat's streaming parser and held in reserved memory, so that
 * they meet the same limits as any body, nothing is written to disk, and options may follow the files that they govern.
 */
final class Uploads {
    private static final int MAX_PARTS = 1000;
    private static final int CHUNK = 1 << 16;

    /** Tomcat's own 512 would refuse a long path. */
    private static final int PART_HEADER_BYTES = 8192;

    /** The buffers of an open document. */
    private static final int BYTES_PER_FILE = 32 << 10;

    private final List<Part> parts = new ArrayList<>();

    private record Part(String name, InputFile document) {}

    /** Parts with other names than {@code fileParts} are options, as in {@code curl -F minIou=0.5}. */
    Uploads(HttpServletRequest request, InputStream body, Set<String> fileParts, Options options, Budget budget) {
        var context = new ServletRequestContext(request) {
            @Override
            public InputStream getInputStream() {
                return body;
            }

            @Override
            public String getCharacterEncoding() {
                return StandardCharsets.UTF_8.name();
            }
        };
        var parser = new FileUpload();
        parser.setPartHeaderSizeMax(PART_HEADER_BYTES);
        try {
            FileItemIterator items = parser.getItemIterator(context);
            for (int count = 1; items.hasNext(); count++) {
                if (count > MAX_PARTS) {
                    throw LimitException.input("The body has more than the limit of %s parts. Send fewer.", MAX_PARTS);
                }
                add(items.next(), fileParts, options, budget);
            }
        } catch (IOException | InvalidFileNameException e) {
            throw explain(e);
        }
    }

    List<InputFile> named(String name) {
        return parts.stream()
                .filter(part -> part.name.equals(name))
                .map(Part::document)
                .toList();
    }

    private void add(FileItemStream item, Set<String> fileParts, Options options, Budget budget) throws IOException {
        String name = item.getFieldName();
        String known = Names.fold(name);
        if (fileParts.contains(known)) {
            budget.reserve(BYTES_PER_FILE);
            boolean nameless = item.getName() == null || item.getName().isEmpty();
            InputStream content = buffered(item.openStream(), budget);
            // Browsers and Swagger UI send an empty, nameless part for a file that was not chosen.
            if (!nameless || content.available() > 0) {
                parts.add(new Part(known, InputFile.open(nameless ? known : item.getName(), content, null, budget)));
            }
        } else if (item.isFormField()) {
            byte[] value = item.openStream().readNBytes(CHUNK + 1);
            if (value.length > CHUNK) {
                throw LimitException.input(
                        "The option %s is longer than the limit of %s bytes. Shorten it.", Quote.of(name), CHUNK);
            }
            if (value.length > 0) {
                options.putFromQuery(name, new String(value, StandardCharsets.UTF_8));
            }
        } else {
            throw InvalidInputException.of("Unknown part " + Quote.of(name) + ". The parts that take a file are named "
                    + Quote.all(fileParts.stream().sorted().toList()) + ".");
        }
    }

    private static InputStream buffered(InputStream part, Budget budget) throws IOException {
        var chunks = new ArrayList<InputStream>();
        for (byte[] chunk = part.readNBytes(CHUNK); chunk.length > 0; chunk = part.readNBytes(CHUNK)) {
            budget.reserve(chunk.length);
            chunks.add(new ByteArrayInputStream(chunk));
        }
        return new SequenceInputStream(Collections.enumeration(chunks));
    }

    private static RuntimeException explain(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SocketTimeoutException timeout) {
                return new UncheckedIOException(timeout);
            }
        }
        return InvalidInputException.of("The multipart body is malformed or cut short."
                + " Let the client set its boundary and content type, as curl -F does.");
    }
}
