package dev.hitbox.io;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.io.text.Encodings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.input.AutoCloseInputStream;
import org.apache.commons.io.input.ChecksumInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The files in a zip archive, by its central directory. The archive is held in memory, and each is unpacked as it is read. */
final class ZipEntries {
    /** The objects for a record of the directory, which is at least 46 bytes long. */
    private static final int BYTES_PER_ENTRY = 1024;

    /** What is hidden, and the notes and settings that come with a download. */
    private static final Pattern SKIPPED = Pattern.compile(
            "(?i)(?:^|[/\\\\])(?:\\.[^./\\\\]|__MACOSX/|(?:thumbs\\.db|desktop\\.ini|(?:readme(?:\\.\\w+)?|licen[cs]e)\\.txt|readme|licen[cs]e)$)|\\.(?:md|ya?ml)$");

    private static final Set<ZipMethod> METHODS =
            EnumSet.of(ZipMethod.STORED, ZipMethod.DEFLATED, ZipMethod.ENHANCED_DEFLATED);

    private ZipEntries() {}

    static boolean isZip(InputFile file) {
        return file.startsWith("PK\3\4") || file.startsWith("PK\5\6");
    }

    /** In the order of their names. */
    static List<Supplier<InputFile>> of(InputFile archive, @Nullable String charset, Budget budget) {
        try {
            ZipFile zip = open(archive.readAll(budget), budget);
            List<Supplier<InputFile>> files = Collections.list(zip.getEntries()).stream()
                    .filter(entry -> !entry.isDirectory()
                            && !SKIPPED.matcher(entry.getName()).find()
                            && !InputFile.PICTURE.matcher(entry.getName()).find())
                    .peek(entry -> requireReadable(zip, entry))
                    .sorted(Comparator.comparing(ZipArchiveEntry::getName))
                    .<Supplier<InputFile>>map(
                            entry -> () -> InputFile.open(entry.getName(), content(zip, entry), charset, budget))
                    .toList();
            if (files.isEmpty()) {
                throw InvalidInputException.of(
                        "The zip archive has no files but hidden ones, notes and pictures. " + Encodings.FORMATS);
            }
            return files;
        } catch (InvalidInputException e) {
            throw archive.withName(e);
        }
    }

    /** The library reads the whole directory at once, so whatever begins like one of its records is claimed first. */
    private static ZipFile open(byte[] archive, Budget budget) {
        ByteBuffer bytes = ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN);
        long records = IntStream.range(0, bytes.limit() - 3)
                .filter(at -> bytes.getInt(at) == 0x02014B50)
                .count();
        budget.spend(1024 * records);
        budget.reserve(BYTES_PER_ENTRY * records);
        try {
            return ZipFile.builder()
                    .setSeekableByteChannel(new SeekableInMemoryByteChannel(archive))
                    .setIgnoreLocalFileHeader(true)
                    .get();
        } catch (IOException | IllegalArgumentException e) {
            throw damaged();
        }
    }

    private static void requireReadable(ZipFile zip, ZipArchiveEntry entry) {
        String name = entry.getName().toLowerCase(Locale.ROOT);
        if (name.equals("[content_types].xml") || name.equals("mimetype")) {
            throw InvalidInputException.of("This is a workbook (.xlsx, .ods). Save the sheet as CSV.");
        }
        if (name.endsWith(".shp")) {
            throw InvalidInputException.of("This is a Shapefile. Convert it, as in: ogr2ogr out.geojson in.shp");
        }
        if (!zip.canReadEntryData(entry) || !METHODS.contains(ZipMethod.getMethodByCode(entry.getMethod()))) {
            throw InvalidInputException.of(Quote.of(entry.getName())
                    + " is encrypted, or packed otherwise than by deflate. Zip it again without a password.");
        }
    }

    /** It frees its native memory at its end, where the checksum is compared too. */
    private static InputStream content(ZipFile zip, ZipArchiveEntry entry) {
        try {
            InputStream checked = ChecksumInputStream.builder()
                    .setInputStream(zip.getInputStream(entry))
                    .setChecksum(new CRC32())
                    .setExpectedChecksumValue(entry.getCrc())
                    .get();
            return new ProxyInputStream(
                    AutoCloseInputStream.builder().setInputStream(checked).get()) {
                @Override
                protected void handleIOException(IOException e) {
                    throw damaged();
                }
            };
        } catch (IOException | IllegalArgumentException e) {
            throw damaged();
        }
    }

    private static InvalidInputException damaged() {
        return InvalidInputException.of(
                "The zip archive is damaged or cut short. Zip the files again, and with curl send it by --data-binary or -F.");
    }
}
