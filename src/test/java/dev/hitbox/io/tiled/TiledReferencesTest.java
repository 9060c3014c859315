package dev.hitbox.io.tiled;

import static dev.hitbox.io.tiled.ImportedMap.LEDGE;
import static dev.hitbox.io.tiled.ImportedMap.json;
import static dev.hitbox.io.tiled.ImportedMap.objects;
import static dev.hitbox.io.tiled.ImportedMap.row;
import static dev.hitbox.io.tiled.ImportedMap.tileset;
import static dev.hitbox.io.tiled.ImportedMap.tmx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Uploads;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Maps that name other files: tilesets, templates and their properties. */
class TiledReferencesTest {
    private static final String SET = tileset("", LEDGE);

    @Test
    void anInstanceOverridesItsTemplateWhoseGidIsItsOwn() {
        String template = """
                <template><tileset firstgid='1' source='../set.tsx'/>
                <object name='crate' type='prop' gid='1' width='32' height='32'><properties>
                <property name='mass' type='int' value='5'/><property name='note'>a\nb</property>
                </properties></object></template>""";
        String map = tmx("<tileset firstgid='1' tilewidth='8' tileheight='8'/><tileset firstgid='9' source='set.tsx'/>"
                + objects("""
                <object id='4' template='t\\crate.tx' y='32'/>
                <object id='5' template='t\\crate.tx' name='big' gid='1' y='32' width='64' height='32'><properties>
                <property name='mass' type='class'><properties><property name='on' type='bool' value='true'/></properties></property>
                </properties></object>"""));
        ImportedMap read = ImportedMap.read(map, "Crate.TX", template, "set.tsx", SET);
        assertThat(read.shapes()).containsExactly(Aabb.ofSize(2, 6, 8, 4), Aabb.ofSize(0, 0, 64, 32));
        assertThat(read.tagged())
                .extracting(TaggedShape::tags)
                .containsExactly(
                        new Tags(
                                "4",
                                "things",
                                null,
                                json("{'name':'crate','class':'prop','properties':{'mass':5,'note':'a\\nb'}}")),
                        new Tags(
                                "5",
                                "things",
                                null,
                                json(
                                        "{'name':'big','class':'prop','properties':{'mass':{'on':true},'note':'a\\nb'}}")));
    }

    @Test
    void readsAJsonTemplate() {
        String template = json("{'type':'template','object':{'rotation':90,'polyline':[{'x':0,'y':0},{'y':0,'x':4}]}}");
        ImportedMap read =
                ImportedMap.read(tmx(objects("<object template='rail.tj' x='1' y='1'/>")), "rail.tj", template);
        ImportedMap.assertNear(read.shapes().get(0).vertices().get(1), 1, 5);
    }

    @Test
    void filesOfOneNameAreToldApartByTheirFolders() {
        String map = tmx(
                "<tileset firstgid='1' source='a/set.tsx'/><tileset firstgid='5' source='../b/set.tsx'/>" + row(1, 5));
        assertThat(ImportedMap.read(map, "a/set.tsx", tileset("", ""), "art/b/set.tsx", SET)
                        .shapes())
                .containsExactly(Aabb.ofSize(17, 3, 4, 2));
        assertThatThrownBy(() -> ImportedMap.read(map, "set.tsx", SET)).hasMessageContaining("same file name");
        assertThatThrownBy(() -> ImportedMap.read(map, "set.tsx", SET, "set.tsx", SET))
                .hasMessageContaining("several");
    }

    @ParameterizedTest
    @CsvSource({"set.tsx,cave/set.tsx", "set.tsx,../set.tsx", "../set.tsx,./set.tsx", "a/set.tsx,b/a/set.tsx"})
    void aPathThatEndsAnotherIsStillAFileOfItsOwn(String first, String second) {
        String map =
                tmx("<tileset firstgid='1' source='%s'/><tileset firstgid='5' source='%s'/>".formatted(first, second)
                        + row(1, 5));
        assertThat(ImportedMap.read(map, first, tileset("", ""), second, SET).shapes())
                .containsExactly(Aabb.ofSize(17, 3, 4, 2));
        assertThatThrownBy(() -> ImportedMap.read(map, "set.tsx", SET)).hasMessageContaining("same file name");
    }

    @ParameterizedTest
    @CsvSource({
        "my tiles.tsx, my%20tiles.tsx, other.tsx",
        "höhle+1.tsx, h%C3%B6hle+1.tsx, other.tsx",
        "cave/set.tsx, cave%2Fset.tsx, set.tsx",
        "my art/set.tsx, my%20art/set.tsx, cave/set.tsx",
        "set.tsx, my%20art/set.tsx, other.tsx",
        "my%20tiles.tsx, my%20tiles.tsx, my tiles.tsx",
        "my tiles.tsx, my tiles.tsx, my%20tiles.tsx",
        "100%.tsx, 100%.tsx, other.tsx",
        "100%.tsx, 100%25.tsx, other.tsx"
    })
    void anUploadsNameMayBePercentEncoded(String named, String meant, String other) {
        String map = tmx("<tileset firstgid='1' source='" + named + "'/>" + row(1));
        assertThat(ImportedMap.read(map, other, tileset("", ""), meant, SET).shapes())
                .containsExactly(Aabb.ofSize(1, 3, 4, 2));
    }

    @Test
    void aTemplateNamesItsTilesetFromItsOwnFolder() {
        String template = "<template><tileset firstgid='1' source='set.tsx'/><object gid='1'/></template>";
        String map = tmx("<tileset firstgid='1' source='set.tsx'/><tileset firstgid='5' source='cave/set.tsx'/>"
                + objects("<object template='cave/ledge.tx' y='16'/>"));
        assertThat(ImportedMap.read(map, "ledge.tx", template, "set.tsx", tileset("", ""), "cave/set.tsx", SET)
                        .shapes())
                .containsExactly(Aabb.ofSize(1, 3, 4, 2));
    }

    @ParameterizedTest
    @CsvSource({"t.tx,dlc/t.tx,t.tx", "a/t.tx,dlc/a/t.tx,a/t.tx", "../t.tx,t.tx,dlc/t.tx", "/a/t.tx,a/t.tx,dlc/a/t.tx"})
    void aMapNamesFilesFromItsOwnFolder(String named, String meant, String other) {
        String template = "<template><object width='%d' height='1'/></template>";
        var files = List.of(
                Uploads.named("dlc/level.tmx", tmx(objects("<object template='" + named + "'/>"))),
                Uploads.named(other, template.formatted(9)),
                Uploads.named(meant, template.formatted(2)));
        var shapes = new ArrayList<TaggedShape>();
        TiledShapes.read(
                files, ImportedMap.options("", null, false), Set.of(), Budget.standard(), new Warnings(), shapes::add);
        assertThat(shapes).extracting(TaggedShape::shape).containsExactly(Aabb.ofSize(0, 0, 2, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[{'x':1,'y':2},null]", "[{'type':'key','value':10,'count':2}]", "{'a':null,'b':1.50}"})
    void aValueThatTiledDidNotWriteIsKeptWhole(String value) {
        String template = json("{'type':'template','object':{'properties':[{'name':'p','value':" + value + "}]}}");
        assertThat(ImportedMap.read(tmx(objects("<object template='a'/>")), "a", template)
                        .tagged())
                .extracting(shape -> shape.tags().data())
                .containsExactly(json("{'properties':{'p':" + value + "}}"));
    }

    @Test
    void anInstancesZeroLeavesTheTemplatesSizeAndTile() {
        String template = "<template>" + SET + "<object gid='1' width='32' height='32'/></template>";
        String map = tmx(objects("<object template='a.tx' y='32' gid='0' width='50' height='0'/>"));
        assertThat(ImportedMap.read(map, "a.tx", template).shapes()).containsExactly(Aabb.ofSize(2, 6, 8, 4));
    }

    @Test
    void aListPropertyIsTheSameInBothSyntaxes() {
        String xml = """
                <template><object><properties><property name='path' type='list'><item type='int' value='1'/>
                <item type='list'><item value='a'/></item><item type='class'><properties>
                <property name='on' type='list'><item type='bool' value='true'/></property></properties></item>
                </property></properties></object></template>""";
        String json = json("""
                {'type':'template','object':{'properties':[{'name':'path','type':'list','value':[
                {'type':'int','value':1},{'type':'list','value':[{'value':'a','type':'string'}]},
                {'type':'class','propertytype':'Door','value':{'on':[{'type':'bool','value':true}]}}]}]}}""");
        for (String template : List.of(xml, json)) {
            assertThat(ImportedMap.read(tmx(objects("<object template='a'/>")), "a", template)
                            .tagged())
                    .extracting(shape -> shape.tags().data())
                    .containsExactly(json("{'properties':{'path':[1,['a'],{'on':[true]}]}}"));
        }
    }

    @Test
    void aStringOfSeveralLinesIsKeptAtAnyDepth() {
        String map = tmx(objects("""
                <object><properties><property name='p' type='list'>
                  <item>a\n b &amp; c</item>
                  <item type='list'> <item type='string'><![CDATA[<d>\n]]>e</item> </item>
                  <item type='class'><properties><property name='q'>f\r\ng</property>
                    <property name='r' type='list'><item>\n</item></property></properties></item>
                </property></properties></object>"""));
        assertThat(ImportedMap.read(map).tagged())
                .extracting(shape -> shape.tags().data())
                .containsExactly(json("{'properties':{'p':['a\\n b & c',['<d>\\ne'],{'q':'f\\ng','r':['\\n']}]}}"));
    }

    @Test
    void namesEveryMissingFileOnce() {
        String map =
                tmx("<tileset firstgid='1' source='art/set.tsx'/>" + objects("<object template='a.tx'/>".repeat(3)));
        assertThatThrownBy(() -> ImportedMap.read(map))
                .isInstanceOfSatisfying(
                        InvalidInputException.class,
                        e -> assertThat(e.violations())
                                .satisfiesExactly(
                                        invalid ->
                                                assertThat(invalid.detail()).contains("tileset 'set.tsx' is missing"),
                                        invalid ->
                                                assertThat(invalid.detail()).contains("template 'a.tx' is missing")));
    }
}
