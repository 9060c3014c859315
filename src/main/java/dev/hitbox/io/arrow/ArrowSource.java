package dev.hitbox.io.arrow;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.io.Ambiguities;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.arrow.IpcReader.Batch;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.Header;
import dev.hitbox.io.table.Rows;
import dev.hitbox.io.table.Sample;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.io.table.TableReader;
import dev.hitbox.io.table.TableReader.TablePreview;
import dev.hitbox.option.Option;
import dev.hitbox.scene.Georeference;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An Arrow IPC stream or file, with a shape in each row and the columns of a CSV. */
public final class ArrowSource implements ShapeSource {
    @Override
    public String description() {
        return "Arrow";
    }

    @Override
    public List<Option<?>> options() {
        return TableOptions.OPTIONS;
    }

    @Override
    public boolean marksItsEnd() {
        return false;
    }

    @Override
    public boolean recognises(InputFile file) {
        return file.startsWith("\u00FF\u00FF\u00FF\u00FF") || isFileFormat(file);
    }

    private static boolean isFileFormat(InputFile file) {
        return file.startsWith("ARROW1\0\0");
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        new ArrowTable(file, new IpcReader(file, isFileFormat(file), context.budget()), context).read(sink);
    }

    /** Passes the record batches of a stream to a {@link TableReader}. Rows count from 0, as in a data frame. */
    static final class ArrowTable implements Locator {
        /** For a tree of Jackson's nodes. */
        private static final long BYTES_PER_JSON_CHARACTER = 64;

        private final InputFile file;
        private final IpcReader stream;
        private final ReadContext context;
        private final List<String> names;

        ArrowTable(InputFile file, IpcReader stream, ReadContext context) {
            this.file = file;
            this.stream = stream;
            this.context = context;
            this.names =
                    stream.fields().stream().map(field -> field.name().strip()).toList();
        }

        void read(ShapeSink sink) {
            Batch batch = stream.next();
            while (batch != null && batch.rows() == 0) {
                batch = stream.next();
            }
            TableReader reader = reader(batch, sink);
            for (long before = 0; batch != null; before += batch.rows(), batch = stream.next()) {
                for (long from = 0; from < batch.rows(); from += Rows.MAX_SIZE) {
                    var slice = new ArrowRow.Slice(batch, before, (int) from, this, context.budget());
                    context.budget().spend((long) names.size() * slice.size());
                    reader.addAll(slice, row -> reader.add(slice.get(row)));
                }
            }
            reader.finish();
        }

        /** A column of a type that is not read looks empty, which is a fault only if the shapes need it. */
        private TableReader reader(@Nullable Batch first, ShapeSink sink) {
            var start =
                    new ArrowRow.Slice(first == null ? new Batch(0, List.of()) : first, 0, 0, this, context.budget());
            JsonNode geo = json(stream.geoMetadata());
            int primary = geo.path("primary_column").isString()
                    ? names.indexOf(geo.path("primary_column").asString().strip())
                    : Header.ABSENT;
            TableReader reader;
            try {
                reader = new TableReader(
                        file, new TablePreview(Header.of(names, 0), Sample.of(start), this, primary), context, sink);
            } catch (InvalidInputException e) {
                throw e.placed(fault -> Violation.of((fault.detail() + " " + unreadable(column -> true)).strip()));
            }
            String needed = unreadable(reader.neededColumns()::get);
            if (!needed.isEmpty()) {
                throw InvalidInputException.of(
                        needed
                                + " Cast to numbers, lists of numbers, strings, or WKB for geometry, or list them in ignoreColumns.");
            }
            IntStream.range(0, names.size())
                    .filter(column -> stream.fields().get(column).geometry() != 0
                            && !stream.fields().get(column).isReadable())
                    .filter(reader::mayHoldGeometry)
                    .findFirst()
                    .ifPresent(column -> {
                        throw InvalidInputException.of("The column " + Quote.of(names.get(column))
                                + " is native GeoArrow of mixed types, which is not read. Write it as WKB, or add ignoreColumns="
                                + Ambiguities.typed(names.get(column)) + " to go without it.");
                    });
            reader.coordinateColumns().distinct().forEach(column -> declare(column, geo));
            return reader;
        }

        /** Notes a column's precision and its coordinate system, which is PROJJSON or a name such as EPSG:4326. */
        private void declare(int column, JsonNode geo) {
            if (stream.fields().get(column).isSinglePrecision()) {
                context.declarations().add(Georeference.FLOAT32);
            }
            JsonNode described =
                    geo.path("columns").path(stream.fields().get(column).name());
            JsonNode crs = (described.isObject() ? described : json(stream.extensionMetadata(column))).path("crs");
            JsonNode id = (crs.isString() && crs.asString().startsWith("{") ? json(crs.asString()) : crs).path("id");
            if (id.path("authority").isString() && id.path("code").isValueNode()) {
                context.declarations()
                        .add(Georeference.declared(id.path("authority").asString() + ":"
                                + id.path("code").asString()));
            } else if (crs.isString() && crs.asString().matches("[\\w:./]{1,200}")) {
                context.declarations().add(Georeference.declared(crs.asString()));
            }
        }

        private JsonNode json(String metadata) {
            context.budget().reserve(BYTES_PER_JSON_CHARACTER * metadata.length());
            try {
                return JsonMapper.shared().readTree(metadata);
            } catch (JacksonException e) {
                throw IpcReader.damaged("its geo metadata is not JSON");
            }
        }

        /** A sentence on those of some columns whose type is not read, or nothing. */
        private String unreadable(IntPredicate among) {
            String list = IntStream.range(0, names.size())
                    .filter(column -> !stream.fields().get(column).isReadable() && among.test(column))
                    .limit(Quote.MAX_ITEMS)
                    .mapToObj(column -> Quote.of(names.get(column)) + " ("
                            + stream.fields().get(column).typeName() + ")")
                    .collect(Collectors.joining(", "));
            return list.isEmpty() ? "" : "Columns of these Arrow types are not read: " + list + ".";
        }

        @Override
        public String describe(long record) {
            return "row " + record;
        }

        /** The pointer is the row and the column's name. */
        @Override
        public Violation violation(long record, int column, String detail) {
            String name =
                    column < 0 ? "" : "/" + names.get(column).replace("~", "~0").replace("/", "~1");
            return Violation.at("/" + record + name, detail);
        }
    }
}
