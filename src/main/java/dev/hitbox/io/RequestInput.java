package dev.hitbox.io;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.scene.Georeference;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import dev.hitbox.value.Names;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that a caller sent to a route: options, a JSON request, and files that stand in for its lists of shapes. */
public final class RequestInput {
    /** The name of the files to import, and of those that another file names. */
    public static final String FILE = "file";

    /** The only list of a query that is ranked by score. */
    private static final String RANKED = "shapes";

    /** The options that choose which shapes meet or come first, with the names that a shape's JSON has for the same. */
    private static final Map<Option<String>, String> DECISIVE = Map.of(
            FileOptions.GROUP_COLUMN,
            "group",
            FileOptions.LAYER_COLUMN,
            "layer",
            FileOptions.SCORE_COLUMN,
            "score",
            FileOptions.LAYERS,
            "");

    private final ShapeSourceRegistry sources;
    private final Options options;
    private final RequestContext context;
    private final Map<String, List<Supplier<InputFile>>> files = new HashMap<>();
    private final Set<ShapeSource> sourcesUsed = new HashSet<>();
    private final Declarations declarations = new Declarations();
    private final Ambiguities ambiguities = new Ambiguities();
    private final Set<String> fieldsRead = new HashSet<>(Set.of(FILE));
    private final Set<String> namedLayers = new HashSet<>();
    private @Nullable InputFile json;
    private boolean matches;

    public RequestInput(ShapeSourceRegistry sources, Options options, RequestContext context) {
        this.sources = sources;
        this.options = options;
        this.context = context;
    }

    public Options options() {
        return options;
    }

    public RequestContext context() {
        return context;
    }

    /** Opens a file in the charset that its content type declares, else in that of the option. */
    public InputFile open(@Nullable String name, InputStream raw, @Nullable String declaredCharset) {
        return InputFile.open(
                name,
                raw,
                declaredCharset != null ? declaredCharset : options.find(FileOptions.CHARSET),
                context.budget());
    }

    /** Null if there are only files. */
    public @Nullable InputFile json() {
        return json;
    }

    public void setJson(InputFile request) {
        if (json != null) {
            throw InvalidInputException.of("There are two parts named request. Send one.");
        }
        json = request;
    }

    /** What the files that have been read, and the option {@code coordinates}, say. */
    public Georeference georeference() {
        return declarations.georeference().stating(options.find(SceneOptions.COORDINATES));
    }

    /** A scene of this input's files, with their georeference, which then holds for the requests that use it. */
    public Scene located(Scene scene) {
        return scene.with(georeference(), context.budget());
    }

    /** Notes layers that the request's filters name. */
    public void nameLayers(Collection<String> layers) {
        namedLayers.addAll(layers);
    }

    void setMatches() {
        matches = true;
    }

    /** A companion is opened again for each file that may name it. */
    public void addFile(String field, Supplier<InputFile> opener) {
        files.computeIfAbsent(field, unused -> new ArrayList<>()).add(opener);
    }

    /** Takes a lone body as the file for that field, unless it is a JSON object of the API's own. */
    public void addBody(InputFile body, String field) {
        if (field.equals(FILE) || !sources.isRequest(body)) {
            addFile(field, () -> body);
        } else {
            setJson(body);
        }
    }

    public boolean hasFile(String field) {
        return files.containsKey(field);
    }

    /** Reads the one file that stands in for a field. */
    public void readFile(String field, ShapeSink sink) {
        List<InputFile> named = open(field);
        if (named.size() > 1) {
            throw InvalidInputException.at(
                    "/" + field, "Send one file named " + field + ". A map's tilesets go in parts named file.");
        }
        InputFile file = named.get(0);
        read(file, sources.sourceOf(file).hasCompanions() ? open(FILE) : List.of(), field.equals(RANKED), sink);
        fieldsRead.add(field);
        if (fieldsRead.containsAll(files.keySet())) {
            settle();
        }
    }

    /** Reads the parts named {@link #FILE}: one after another or, if one has companions, as that and its companions. */
    public void readAllFiles(ShapeSink sink) {
        List<InputFile> all = open(FILE);
        all.stream()
                .filter(file -> sources.sourceOf(file).hasCompanions())
                .findFirst()
                .ifPresentOrElse(
                        main -> read(
                                main,
                                all.stream().filter(file -> !file.equals(main)).toList(),
                                true,
                                sink),
                        () -> all.forEach(file -> read(file, List.of(), true, sink)));
        settle();
    }

    /** Refuses what only all the files together can show. */
    private void settle() {
        ambiguities.throwIfAny();
        String groupColumn = options.find(FileOptions.GROUP_COLUMN);
        if (groupColumn != null
                && !groupColumn.isEmpty()
                && declarations.of(Declarations.GROUP_COLUMN) == null
                && isUsed(FileOptions.GROUP_COLUMN)) {
            throw InvalidInputException.at(
                    "/groupColumn",
                    "groupColumn is " + Quote.of(groupColumn) + ", but no file has that column or property.");
        }
    }

    /** Refuses a file or an option that was not used, if the answer would then be to another question; else warns. */
    public void checkUnused() {
        if (hasFile(FILE) && files.size() > 1 && sourcesUsed.stream().noneMatch(ShapeSource::hasCompanions)) {
            throw InvalidInputException.of(
                    "The parts named file are for a map's tilesets and templates, but there is no map. Name each for the list that it fills, or leave it out.");
        }
        for (ShapeSource source : sources.all()) {
            for (Option<?> option : source.options()) {
                if (!options.hasValue(option) || isUsed(option)) {
                    continue;
                }
                String unused =
                        "The option " + option.name() + " has no effect here: it is for " + readersOf(option) + ".";
                if (DECISIVE.containsKey(option)
                        && !Names.fold(String.valueOf(options.find(option))).equals(DECISIVE.get(option))) {
                    throw option.fault(unused + " Remove it, or send such a file.");
                }
                context.warnings().add(unused);
            }
        }
    }

    private boolean isUsed(Option<?> option) {
        return sourcesUsed.stream().anyMatch(source -> source.options().contains(option));
    }

    private String readersOf(Option<?> option) {
        return sources.all().stream()
                .filter(source -> source.options().contains(option))
                .map(ShapeSource::description)
                .collect(Collectors.joining(" or "));
    }

    private void read(InputFile file, List<InputFile> companions, boolean needsScores, ShapeSink sink) {
        ShapeSource source = sources.sourceOf(file);
        sourcesUsed.add(source);
        boolean matching = matches || options.get(PairsQuery.MATCH) != Match.ALL;
        nameLayers(options.get(SceneOptions.LAYER_PAIRS).named());
        try {
            source.read(
                    file,
                    new ReadContext(
                            options,
                            companions,
                            needsScores,
                            matching,
                            namedLayers,
                            context.budget(),
                            context.warnings(),
                            declarations,
                            ambiguities),
                    sink);
        } catch (InvalidInputException e) {
            throw ambiguities.before(e);
        }
    }

    private List<InputFile> open(String field) {
        return files.getOrDefault(field, List.of()).stream().map(Supplier::get).toList();
    }
}
