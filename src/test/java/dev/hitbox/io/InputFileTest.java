package dev.hitbox.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputFileTest {
    private static final String TEXT = "id,x,y\nZoë 😀 東京,1,2\n".repeat(500);

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void readsUnicodeByItsMarkOrItsName(String encoding) throws IOException {
        Charset charset = Charset.forName(encoding);
        assertThat(read(("\uFEFF" + TEXT).getBytes(charset))).isEqualTo(TEXT);
        assertThat(read(("\uFEFF" + TEXT).getBytes(charset), "windows-1251", Budget.standard()))
                .isEqualTo(TEXT);
        assertThat(read(TEXT.getBytes(charset), encoding, Budget.standard())).isEqualTo(TEXT);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 85, 2731, 30_000})
    void refusesOtherTextByItsLineHoweverLateItShows(int lines) throws IOException {
        for (String end : new String[] {"\n", "\r\n", "\r"}) {
            String text = ("ab" + end).repeat(lines) + "é „Fuß“ €" + end + "c";
            assertThatThrownBy(() -> read(text.getBytes("windows-1252")))
                    .hasMessageContainingAll("line " + (lines + 1) + ":", "charset=");
            assertThat(read(text.getBytes("windows-1252"), "windows-1252", Budget.standard()))
                    .isEqualTo(text);
        }
        assertRefused(join("é\n".getBytes(UTF_8), "è\n".getBytes(ISO_8859_1)), "line 2");
        assertRefused(TEXT.getBytes(UTF_16LE), "charset=utf-16le");
    }

    @Test
    void followsADeclaration() throws IOException {
        String cyrillic = "<?xml version='1.0' encoding='windows-1251'?><map name='стена'/>";
        assertThat(read(cyrillic.getBytes("windows-1251"))).isEqualTo(cyrillic);
        String saidToBeWide = "<?xml version='1.0' encoding='utf-16'?><map name='é'/>";
        assertThat(read(saidToBeWide.getBytes(UTF_8))).isEqualTo(saidToBeWide);
        assertThat(read("壁".getBytes("Shift_JIS"), "Shift_JIS", Budget.standard()))
                .isEqualTo("壁");
        assertThat(read("é".getBytes(ISO_8859_1), "ISO-8859-1", Budget.standard()))
                .isEqualTo("é");
        assertThatThrownBy(() -> read(new byte[] {'a'}, "klingon", Budget.standard()))
                .hasMessageContaining("klingon");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''             | EMPTY
            '  '           | EMPTY
            ' {"a":1}'     | JSON
            [ {}]          | JSON
            // scene       | JSON
            <?xml ?><map/> | XML
            <map/>         | XML
            x,y            | TEXT
            [Draft] plan   | TEXT
            """)
    void recognisesTheKind(String text, InputFile.Kind kind) {
        assertThat(Uploads.of(text).kind()).isEqualTo(kind);
        assertThat(Uploads.of("\n".repeat(1000) + text).kind()).isEqualTo(kind);
    }

    @Test
    void unpacksLayersAndMembersOfGzip() throws IOException {
        byte[] packed = Uploads.gzip(TEXT.getBytes(UTF_8));
        assertThat(read(Uploads.gzip(packed))).isEqualTo(TEXT);
        assertThat(read(join(packed, Uploads.gzip(new byte[0]), packed))).isEqualTo(TEXT + TEXT);
    }

    @Test
    void refusesDamagedOrEndlessGzip() {
        byte[] packed = Uploads.gzip(TEXT.getBytes(UTF_8));
        for (int length = 2; length < packed.length; length++) {
            assertRefused(Arrays.copyOf(packed, length), "gzip");
        }
        var emptyMembers = new byte[50_000][];
        Arrays.fill(emptyMembers, Uploads.gzip(new byte[0]));
        assertRefused(join(emptyMembers), "gzip");
        for (int i = 0; i < 4; i++) {
            packed = Uploads.gzip(packed);
        }
        assertRefused(packed, "Compress it once");
    }

    @Test
    void countsTheBytesAfterDecompression() throws IOException {
        byte[] packed = Uploads.gzip(Uploads.gzip("a".repeat(5000).getBytes(UTF_8)));
        assertThat(read(packed, null, Uploads.budget(5000, 1))).hasSize(5000);
        assertThatThrownBy(() -> read(packed, null, Uploads.budget(4999, 1))).isInstanceOf(LimitException.class);
    }

    @Test
    void refusesWhatIsNotText() {
        assertRefused(new byte[] {'P', 'K', 3, 4, 20, 0}, "zip archive");
        assertRefused("BZh91AY&SY".getBytes(UTF_8), "bzip2");
        assertRefused(new byte[] {(byte) 0x89, 'P', 'N', 'G'}, "image");
        assertRefused(new byte[1000], "binary");
        assertRefused("```json\n{}\n```".getBytes(UTF_8), "code fence");
        var noise = new byte[1000];
        new Random(1).nextBytes(noise);
        assertRefused(noise, "binary");
        assertRefused(new byte[] {'a', (byte) 0x81}, "UTF-8");
        assertRefused(new byte[] {(byte) 0xFF, (byte) 0xFE, 'a', 0, 'b'}, "UTF-16");
    }

    @Test
    void aFailingSourceIsNoFaultOfTheContent() {
        InputStream broken = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("reset");
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        };
        var start = new ByteArrayInputStream(Uploads.gzip(TEXT.getBytes(UTF_8)), 0, 20);
        assertThatThrownBy(() -> InputFile.open(null, new SequenceInputStream(start, broken), null, Budget.standard()))
                .isInstanceOf(UncheckedIOException.class);
    }

    private static void assertRefused(byte[] bytes, String mention) {
        assertThatThrownBy(() -> read(bytes))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(mention);
    }

    /** Also a byte at a time, as a slow network delivers it. */
    private static String read(byte[] bytes) throws IOException {
        String whole = read(bytes, null, Budget.standard());
        var trickle = new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1));
            }
        };
        assertThat(IOUtils.toString(
                        InputFile.open(null, trickle, null, Budget.standard()).reader()))
                .isEqualTo(whole);
        return whole;
    }

    private static String read(byte[] bytes, String charset, Budget budget) throws IOException {
        return IOUtils.toString(InputFile.open(null, new ByteArrayInputStream(bytes), charset, budget)
                .reader());
    }

    private static byte[] join(byte[]... parts) {
        var joined = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(joined::writeBytes);
        return joined.toByteArray();
    }
}
