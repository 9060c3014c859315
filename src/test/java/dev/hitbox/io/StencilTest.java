package dev.hitbox.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.io.csv.CsvOptions;
import dev.hitbox.io.csv.CsvShapes;
import dev.hitbox.io.json.QueryReader;
import dev.hitbox.scene.Scene;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Long files of like shapes, spoiled at one place, must read the same with stencils as by the parsers alone. In a
 * pattern, # is a number, % a whole number, @ a word, ¶ a line feed and ' a double quote.
 */
class StencilTest {
    private static final List<String> SPOILERS = List.of(
            "", " ", "\t", "\n", "\r", "\"", "\\", "\\u0041", ",", ";", "-", "+", ".", "0", "e", "e9", "e99", "{", "}",
            "]", "é", "\u00A0", "null", "x");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'aabb','x':#,'y':-#,'width':#,'height':%}",
                "¶ {'id': %, 'radius': #, 'Type': 'circle', 'x': #, 'y': #}",
                "\r¶ {\r¶  'type': 'point',\r¶  'id': '@',\r¶  'layer': '@', 'group': %, 'x': #, 'y': #\r¶ }",
                "\r{'type':'aabb','min_x':-#,'min_y':%,'max_x':#,'max_y':1%}",
                "{'type':'segment','x1':-0,'y1':-0.0,'x2':#,'y2':1%e-3}",
                "{'type':'point','x':'#','y':#,'id':null}"
            })
    void jsonReadsTheSame(String pattern) {
        var random = new Random(1);
        String clean = rows(pattern, 400, ",", random);
        for (int i = 0; i < 150; i++) {
            byte[] body = ("[" + spoiled(clean, i == 0 ? 0 : clean.length() / 2, random) + "]").getBytes(UTF_8);
            assertThat(json(new ByteArrayInputStream(body))).isEqualTo(json(trickle(body)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y,width,height¶|#,-#,#,%¶",
                "id,type,x,y,radius,width,layer,note,angle\r¶|@,circle,#,#,#,,@,@,0\r¶",
                "group;xmin;ymin;xmax;ymax;width¶|@;-#;%;#;1%;%¶",
                "cx\tcy\tw\th\tangleDegrees¶|%\t%\t%\t%\t%¶",
                "x,y,w,h,rotation¶|#,#,#,#,0¶"
            })
    void csvReadsTheSame(String table) {
        var random = new Random(2);
        String[] parts = table.split("\\|", -1);
        String header = parts[0].replace('¶', '\n');
        String rows = rows(parts[1], 90_000 / rows(parts[1], 50, "", random).length() * 50, "", random);
        String clean = table.contains(";") ? rows.replace('.', ',') : rows;
        for (int i = 0; i < 40; i++) {
            String text = spoiled(clean, i == 0 ? 0 : 10_000, random);
            assertThat(csv(header + text)).isEqualTo(csv(header + withFirstCellQuoted(text)));
        }
    }

    @Test
    void aRowOfTotalsIsKnownAfterRowsThatAStencilTook() {
        String rows = "a,1,2,3,4\n".repeat(10_000);
        assertThat(csv("id,x,y,w,h\n" + rows + "Total,10000,20000,30000,40000\n" + rows))
                .hasSize(20_001)
                .endsWith(List.of("Line 10002 holds the totals of the rows above it and was skipped."));
    }

    @Test
    void aFaultyShapeIsNotCountedTwice() {
        String rows = "10,20,3\n".repeat(9_000) + "10,20,-3\n" + "10,20,3\n".repeat(999);
        assertThatThrownBy(() -> CsvShapes.read(
                        Uploads.of("x,y,r\n" + rows),
                        CsvOptions.NONE,
                        Uploads.budget(1 << 20, 10_000),
                        new Warnings(),
                        shape -> {}))
                .isInstanceOfSatisfying(
                        InvalidInputException.class,
                        e -> assertThat(e.faults().get(0).line()).isEqualTo(9002));
    }

    @Test
    void aStencilFitsOnlyTextLikeItsModel() {
        var cutter = new Stencil.Cutter('.', ',');
        cutter.hole(Stencil.Value.NUMBER, ShapeField.X);
        cutter.literal(",");
        cutter.hole(Stencil.Value.NUMBER, ShapeField.Y);
        cutter.literal("\n");
        Stencil stencil = cutter.finish(ShapeSchema.POINT, new ShapeBuilder(Budget.standard()));
        byte[] text = "1.5,-2\n3;4\n        ".getBytes(UTF_8);
        assertThat(stencil.fit(text, 0, text.length)).isEqualTo(7);
        assertThat(stencil.build().shape()).isEqualTo(new Point(1.5, -2));
        assertThat(stencil.fit(text, 7, text.length)).isEqualTo(Stencil.MISFIT);
    }

    private static String rows(String pattern, int count, String separator, Random random) {
        Pattern holes = Pattern.compile("[#%@]");
        String row = pattern.replace('\'', '"').replace('¶', '\n');
        return IntStream.range(0, count)
                .mapToObj(i -> holes.matcher(row).replaceAll(hole -> switch (hole.group()) {
                    case "#" -> Double.toString(random.nextDouble() * Math.pow(10, random.nextInt(-3, 5)));
                    case "%" -> Integer.toString(random.nextInt(1000));
                    default -> List.of("a", "é", "я").get(random.nextInt(3)) + random.nextInt(9) + " ü";
                }))
                .collect(Collectors.joining(separator));
    }

    /** With up to two characters replaced, somewhere in the last so many. */
    private static String spoiled(String text, int last, Random random) {
        if (last == 0) {
            return text;
        }
        int at = text.length() - 2 - random.nextInt(last);
        return text.substring(0, at)
                + SPOILERS.get(random.nextInt(SPOILERS.size()))
                + text.substring(at + random.nextInt(3));
    }

    /** A quote near a table's start keeps all of it from the stencil. */
    private static String withFirstCellQuoted(String rows) {
        return rows.replaceFirst(rows.indexOf(';') >= 0 && rows.indexOf(';') < 20 ? "[^;]+" : "[^,\t]+", "\"$0\"");
    }

    /** The parser then never has a whole shape in its buffer for a stencil to fit. */
    private static InputStream trickle(byte[] bytes) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 16));
            }
        };
    }

    private static List<Object> json(InputStream body) {
        return outcome((warnings, found) -> {
            Budget budget = Budget.standard();
            Scene scene = new QueryReader(new Options(Options.named(Option.values())), budget, warnings)
                    .scene(InputFile.open(null, body, null, budget));
            for (int i = 0; i < scene.size(); i++) {
                found.add(scene.id(i) + " " + scene.shape(i));
            }
        });
    }

    private static List<Object> csv(String text) {
        return outcome((warnings, found) ->
                CsvShapes.read(Uploads.of(text), CsvOptions.NONE, Budget.standard(), warnings, found::add));
    }

    private static List<Object> outcome(BiConsumer<Warnings, List<Object>> reader) {
        var warnings = new Warnings();
        var found = new ArrayList<Object>();
        try {
            reader.accept(warnings, found);
            found.add(warnings.list());
        } catch (InvalidInputException e) {
            found.add(e.faults());
        }
        return found;
    }
}
