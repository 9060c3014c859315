package dev.hitbox.io.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import dev.hitbox.io.Uploads;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples were written by pyarrow, pandas, GeoPandas and Polars, with the scripts in {@code src/test/resources/arrow}. */
class ArrowSourceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            boxes.arrows   | ``                | x,y,w,h¶1,2,3,4¶5.5,-6,7,0.25
            boxes.arrow    | ``                | x,y,w,h¶1,2,3,4¶5.5,-6,7,0.25
            zstd.arrows    | ``                | x,y,w,h¶1,2,3,4¶5.5,-6,7,0.25
            lz4.arrow      | ``                | x,y,w,h¶1,2,3,4¶5.5,-6,7,0.25
            polars.arrow   | ``                | id,layer,x,y,w,h¶longer than twelve bytes,a,1,2,3,4¶,b,5.5,-6,7,0.25
            polars-zstd.arrow | ``             | id,x,y¶1267650600228229401496703205376,1,2
            half.arrows    | ``                | x,y¶1,1
            duration.arrows | ``               | x,y¶1.5,-2
            uuid.arrows    | ``                | id,x,y¶80000000-0000-0000-0000-000000000001,1,2
            native.arrows  | ``                | x,y,outline¶0,0,"LINESTRING (0 0, 1 1)"
            geopandas.feather | ``             | POLYGON ((2 0, 2 2, 0 2, 0 0, 2 0))¶POLYGON ((3 1, 3 3, 1 3, 1 1, 3 1))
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
            bad-struct.arrows | ``                | describe no shape
            types.arrows      | layerColumn=owner | 'owner' (struct)
            bad-cell.arrows   | ``                | /3/y: 'Infinity'
            """)
    void whatIsNotReadIsNamed(String sample, String options, String mention) {
        assertThatThrownBy(() -> Reading.of(sample(sample), options, false, Budget.standard()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(mention);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POINT (1 2.5)",
                "LINESTRING (0 0, 1 2.5)",
                "POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1))",
                "MULTIPOINT (0 0, 1 2.5)",
                "MULTILINESTRING ((0 0, 1 2.5), (3 3, 4 4))",
                "MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5 5, 6 5, 5 6, 5 5)))"
            })
    void nativeGeoArrowReadsAsItsWktDoes(String wkt) throws IOException {
        String kind = wkt.substring(0, wkt.indexOf(' ')).toLowerCase(Locale.ROOT);
        for (String layout : new String[] {"-xy.arrows", "-struct.arrows"}) {
            assertThat(Reading.of(sample(kind + layout), "", true, Budget.standard()))
                    .isEqualTo(Reading.of(wkt + "¶NA"));
        }
    }

    @Test
    void linkedLz4BlocksAreReadAndCountTowardTheBody() throws IOException {
        byte[] file = sample("../../arrow/pandas.feather");
        Reading reading = Reading.of(file, "", false, Budget.standard());
        assertThat(reading.shapes())
                .isEqualTo(IntStream.range(0, 20_000)
                        .mapToObj(i -> new Point(i % 100, 0.5))
                        .toList());
        assertThat(reading.tags().get(19_999).layer()).isEqualTo("b");
        assertThatThrownBy(() -> Reading.of(file, "", false, Uploads.budget(10L * file.length, 20_000)))
                .hasMessageContaining("body-size");
    }

    @Test
    void aSecondStreamIsNotDropped() throws IOException {
        byte[] one = sample("boxes.arrows");
        byte[] two = ByteBuffer.allocate(2 * one.length).put(one).put(one).array();
        assertThatThrownBy(() -> Reading.of(two, "", false, Budget.standard()))
                .hasMessageContaining("More bytes follow");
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
    @ValueSource(
            strings = {
                "boxes.arrows",
                "types.arrows",
                "lists.arrows",
                "deltas.arrows",
                "lz4.arrow",
                "polars-zstd.arrow",
                "multipolygon-struct.arrows"
            })
    void aFalseLengthAllocatesNothing(String sample) throws IOException {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        byte[] whole = sample(sample);

        Reading.of(whole, "", true, Budget.standard());
        int refused = 0;
        for (int at = 4; at + 4 <= whole.length; at += 4) {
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
