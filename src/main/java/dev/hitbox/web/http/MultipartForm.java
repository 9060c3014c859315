package dev.hitbox.web.http;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Quote;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.RequestInput;
import dev.hitbox.option.Option;
import dev.hitbox.value.Names;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.fileupload2.core.FileItemInput;
import org.apache.commons.fileupload2.core.FileItemInputIterator;
import org.apache.commons.fileupload2.core.ParameterParser;
import org.apache.commons.fileupload2.jakarta.servlet6.JakartaServletFileUpload;
import org.apache.commons.fileupload2.jakarta.servlet6.JakartaServletRequestContext;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.StringUtils;

/**
 * Reads a multipart body into a route's input. Files are held in reserved memory, so that they meet the same limits as
 * any body, nothing is written to disk, and options may follow the files that they govern.
 */
final class MultipartForm {
    private static final String REQUEST = "request";
    private static final int MAX_PARTS = 1000;
    private static final int BLOCK_BYTES = 1 << 16;

    /** The library's own 512 would refuse a long path. */
    private static final int MAX_PART_HEADER_BYTES = 8192;

    /** The buffers of an open file. */
    private static final int BYTES_PER_FILE = 32 << 10;

    private final Set<String> fileParts = new LinkedHashSet<>();
    private final RequestInput input;
    private final Budget budget;

    MultipartForm(List<String> fileFields, RequestInput input) {
        this.input = input;
        this.budget = input.context().budget();
        fileParts.addAll(fileFields);
        fileParts.add(RequestInput.FILE);
        if (!fileFields.contains(RequestInput.FILE)) {
            fileParts.add(REQUEST);
        }
    }

    /** Parts that take no file are options, as in {@code curl -F minIou=0.5}. */
    void read(HttpServletRequest request, InputStream body) {
        var parser = new JakartaServletFileUpload<>();
        parser.setHeaderCharset(StandardCharsets.UTF_8);
        parser.setMaxPartHeaderSize(MAX_PART_HEADER_BYTES);
        try {
            FileItemInputIterator parts = parser.getItemIterator(new JakartaServletRequestContext(request) {
                @Override
                public InputStream getInputStream() {
                    return body;
                }
            });
            for (int count = 1; parts.hasNext(); count++) {
                if (count > MAX_PARTS) {
                    throw LimitException.input("The body has more than the limit of %s parts. Send fewer.", MAX_PARTS);
                }
                add(parts.next());
            }
        } catch (IOException | InvalidPathException e) {
            if (NestedExceptionUtils.getMostSpecificCause(e) instanceof SocketTimeoutException timeout) {
                throw new UncheckedIOException(timeout);
            }
            throw InvalidInputException.of("The multipart body is malformed or cut short."
                    + " Let the client set its boundary and content type, as curl -F does.");
        }
    }

    private void add(FileItemInput part) throws IOException {
        String field = Names.fold(part.getFieldName());
        if (fileParts.contains(field)) {
            addFile(field, part);
        } else if (part.isFormField()) {
            addOption(part);
        } else {
            throw InvalidInputException.of("Unknown part " + Quote.of(part.getFieldName())
                    + ". The parts that take a file are named " + Quote.all(fileParts) + ".");
        }
    }

    private void addFile(String field, FileItemInput part) throws IOException {
        budget.reserve(BYTES_PER_FILE);
        boolean nameless = !StringUtils.hasLength(part.getName());
        String name = nameless ? field : part.getName();
        String charset = charsetOf(part);
        List<byte[]> blocks = blocksOf(part.getInputStream());

        if (nameless && blocks.isEmpty()) {
            // Browsers and Swagger UI send this for a file that was not chosen.
            return;
        }
        String word = nameless && blocks.size() == 1 ? new String(blocks.get(0), StandardCharsets.UTF_8) : "";
        if (input.options().known().find(field) != null && input.isSceneName(word)) {
            input.options().putFromQuery(field, word);
        } else if (field.equals(REQUEST)) {
            input.setJson(InputFile.open(name, streamOf(blocks), charset, budget));
        } else {
            input.addFile(field, () -> input.open(field, name, streamOf(blocks), charset));
        }
    }

    private void addOption(FileItemInput part) throws IOException {
        byte[] value = part.getInputStream().readNBytes(BLOCK_BYTES + 1);
        if (value.length > BLOCK_BYTES) {
            throw LimitException.input(
                    "The option %s is longer than the limit of %s bytes. Shorten it.",
                    Quote.of(part.getFieldName()), BLOCK_BYTES);
        }
        if (value.length > 0 || takesNames(part.getFieldName())) {
            InputFile text =
                    InputFile.open(part.getFieldName(), new ByteArrayInputStream(value), charsetOf(part), budget);
            input.options().putFromQuery(part.getFieldName(), IOUtils.toString(text.reader()));
        }
    }

    /** Any other part that is empty is a field that a form left blank. */
    private boolean takesNames(String name) {
        Option<?> option = input.options().option(name);
        return option != null && "".equals(option.type().empty());
    }

    private static @Nullable String charsetOf(FileItemInput part) {
        var parameters = new ParameterParser();
        parameters.setLowerCaseNames(true);
        return parameters.parse(part.getContentType(), ';').get("charset");
    }

    private List<byte[]> blocksOf(InputStream content) throws IOException {
        var blocks = new ArrayList<byte[]>();
        for (byte[] block = content.readNBytes(BLOCK_BYTES);
                block.length > 0;
                block = content.readNBytes(BLOCK_BYTES)) {
            budget.reserve(block.length);
            blocks.add(block);
        }
        return blocks;
    }

    private static InputStream streamOf(List<byte[]> blocks) {
        return new SequenceInputStream(Collections.enumeration(
                blocks.stream().map(ByteArrayInputStream::new).toList()));
    }
}
