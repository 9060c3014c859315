package dev.hitbox.io.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples were written by pyarrow and Polars, with {@code src/test/resources/arrow/write_samples.py}. */
class ArrowSourceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            boxes.arrows   | ``                | x,y,w,h¶1,2,3,4¶5.5,-6,7,0.25
            boxes.arrow    | ``                | x,y,w,h¶1,2,3,4¶5.5,-6,7,0.25
            boxes.arrows   | columns=x:2,y:1   | x,y,w,h¶1,2,3,4¶5.5,-6,7,0.25
            batches.arrows | ``                | x,y,w,h¶1,2,3,4¶5.5,-6,7,0.25¶NA,,,¶1,2,-3,4
            pandas.arrows  | groupColumn=image | id,image,layer,xmin,ymin,xmax,ymax,conf¶é,a.jpg,7,1,2,4,6,0.5¶,b.jpg,,,,,,¶c,a.jpg,7,0,0,1,1,0.25
            lists.arrows   | ``                | bbox;outline¶[4,3,2,1];[[0,0],[4.5,0],[0,3]]¶NA;
            wkb.arrows     | ``                | g¶POLYGON ((0 0, 4.5 0, 0 3, 0 0))¶NA
            polars.arrows  | ``                | id,layer,x,y,w,h¶longer than twelve bytes,a,1,2,3,4¶,b,5.5,-6,7,0.25
            deltas.arrows  | ``                | x,y,layer¶0,0,a¶0,0,b¶0,0,a¶0,0,c
            lists.arrows   | columns=points:outline&type=polygon | bbox;outline¶[4,3,2,1];[[0,0],[4.5,0],[0,3]]¶;NA
            """)
    void aStreamReadsAsItsCsvDoes(String sample, String options, String csv) throws IOException {
        for (boolean keepsData : new boolean[] {false, true}) {
            assertThat(Reading.of(sample(sample), options, keepsData, Budget.standard()))
                    .isEqualTo(Reading.of(Reading.bytes(csv), options, keepsData, Budget.standard()));
        }
    }

    @Test
    void cellsOfOtherTypesAreTextOrPassedOver() throws IOException {
        Reading reading = Reading.of(sample("types.arrows"), "", true, Budget.standard());
        assertThat(reading.shapes())
                .isEqualTo(Reading.of("x,y,r¶-1.25,200,0.5¶3,1,2").shapes());
        assertThat(reading.tags())
                .containsExactly(
                        new Tags("short", "2024-05-01T12:00:00.500Z", null, """
                                {"day":"2024-05-01","seen":"true","big":"18446744073709551615"}"""),
                        new Tags("longer than twelve bytes", null, null, "{\"seen\":\"false\",\"big\":\"0\"}"));
        assertThat(reading.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bad-zstd.arrows   | ``                | zstd
            bad-lz4.arrow     | ``                | LZ4
            bad-polars.arrow  | ``                | write_ipc_stream
            bad-half.arrows   | ``                | 'x' (float16)
            bad-struct.arrows | ``                | 'place' (struct)
            types.arrows      | layerColumn=owner | 'owner' (struct)
            bad-native.arrows | ``                | ignoreColumns=outline
            bad-cell.arrows   | ``                | /3/y: 'Infinity'
            """)
    void whatIsNotReadIsNamed(String sample, String options, String mention) {
        assertThatThrownBy(() -> Reading.of(sample(sample), options, false, Budget.standard()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(mention);
    }

    @Test
    void thePrimaryGeometryIsRead() throws IOException {
        assertThat(Reading.of(sample("primary.arrows"), "", false, Budget.standard()))
                .isEqualTo(Reading.of("POINT (3 4)"));
    }

    @Test
    void aStreamThatIsCutShortIsRefused() throws IOException {
        byte[] whole = sample("boxes.arrows");
        for (int missing : new int[] {3, 9, 100}) {
            byte[] cut = Arrays.copyOf(whole, whole.length - missing);
            assertThatThrownBy(() -> Reading.of(cut, "", false, Budget.standard()))
                    .hasMessageContaining("damaged");
        }
    }

    /** Each aligned word in turn claims two thousand million of whatever it counts. */
    @ParameterizedTest
    @ValueSource(strings = {"boxes.arrows", "types.arrows", "lists.arrows", "deltas.arrows"})
    void aFalseLengthAllocatesNothing(String sample) throws IOException {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        byte[] whole = sample(sample);

        Reading.of(whole, "", true, Budget.standard());
        int refused = 0;
        for (int at = 4; at < whole.length; at += 4) {
            var spoiled = ByteBuffer.wrap(whole.clone())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(at, 2_000_000_000);
            long before = threads.getCurrentThreadAllocatedBytes();
            try {
                Reading.of(spoiled.array(), "", true, Budget.standard());
            } catch (InvalidInputException | LimitException e) {
                refused++;
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                    .as("at %d", at)
                    .isLessThan(4 << 20);
        }
        assertThat(refused).isGreaterThan(whole.length / 16);
    }

    static byte[] sample(String name) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources/fuzz/arrow", name));
    }
}
