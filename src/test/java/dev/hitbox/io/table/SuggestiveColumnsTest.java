package dev.hitbox.io.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns whose names or cells suggest a meaning that the caller has not stated. */
class SuggestiveColumnsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "lat,long",
                "stop_lat,stop_lon",
                "decimalLatitude,decimalLongitude",
                "latitude_deg,longitude_deg",
                "location-lat,location-long",
                "lat,lon,lat_error,lon_error"
            })
    void theOnlyLatitudeAndLongitudeAreYAndX(String header) {
        assertThat(Reading.of(header + "¶36.4,-117.1").shapes()).containsExactly(new Point(-117.1, 36.4));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            from_lat,from_lon,to_lat,to_lon¶1,2,3,4   | ``                                   | describe no shape | columns=x:to_lon,y:to_lat
            lon,lat,width,height¶10,50,20,30          | coordinates=lonlat                   | would be degrees  | type=point
            lon,lat,radius (km)¶0,0,5                 | coordinates=lonlat                   | not in metres     | ignoreColumns=radius (km)
            lon,lat,radius_miles¶0,0,5                | coordinates=lonlat&columns=radius:3  | not in metres     | ignoreColumns=radius_miles
            cx,cy,w,h,heading¶0,0,4,2,30              | ``                                   | 90 - heading      | ignoreColumns=heading
            class,x,y¶cat,0,0¶dog,0,0                 | layerPairs=same                      | layerColumn=class | layerPairs=same&layerColumn=
            img_fName,x,y¶a.jpg,0,0¶b.jpg,0,0         | match=greedy                         | groupColumn=img_fName | match=greedy&groupColumn=
            4 0.4 0.6 0.9 0.5¶5 0.6 0.7 0.4 0.5       | ``                                   | columns=yolo      | columns=yolo
            0 0.5 0.5 0.2 0.2 0.9 3                   | columns=yolo                         | centerX:2         | columns=cx:2,cy:3,w:4,h:5
            0 0.5 0.5 0.2 0.2 0.45 0.45 2 0.55 0.45 2 | columns=yolo                         | keypoints         | columns=cx:2,cy:3,w:4,h:5
            """)
    void whatWouldBeMisreadIsRefusedWithARemedy(String text, String options, String mention, String remedy) {
        assertThat(Reading.refusal(text, options)).hasMessageContaining(mention);
        assertThat(Reading.of(text, remedy).shapes()).isNotEmpty();
    }

    @Test
    void aClassBesideLayersNeedsNoOption() {
        assertThat(Reading.of("layer,class,x,y¶a,cat,0,0¶a,dog,0,0", "layerPairs=same")
                        .tags())
                .extracting(Tags::layer)
                .containsExactly("a", "a");
    }

    @Test
    void degreesMayHaveAUnitBesideARadiusInMetres() {
        assertThat(Reading.of("lon (deg),lat (deg),radius (m)¶1,2,3", "coordinates=lonlat")
                        .shapes())
                .isEqualTo(Reading.of("x,y,r¶1,2,3").shapes());
    }

    @Test
    void aYoloExportsListOfClassesIsSkipped() throws IOException {
        var zip = new ByteArrayOutputStream();
        try (var entries = new ZipOutputStream(zip)) {
            entries.putNextEntry(new ZipEntry("classes.txt"));
            entries.write(Reading.bytes("cat¶dog¶"));
            entries.putNextEntry(new ZipEntry("labels/a.txt"));
            entries.write(Reading.bytes("1 0.5 0.5 0.2 0.2¶"));
        }
        assertThat(Reading.of(zip.toByteArray(), "columns=yolo&groupColumn=_file", false, Budget.standard())
                        .tags())
                .containsExactly(new Tags(null, "1", "a", null));
    }

    @Test
    void aCodeThatReadsAsANumberDrawsNoWarning() {
        assertThat(Reading.of("iata,x,y¶00M,1,2¶0E0,3,4").warnings()).isEmpty();
    }
}
