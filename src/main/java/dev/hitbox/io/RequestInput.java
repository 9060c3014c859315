package dev.hitbox.io;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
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
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that a caller sent to a route: options, a JSON request, and files that stand in for its lists of shapes. */
public final class RequestInput {
    /** The name of the files to import, and of those that another file names. */
    public static final String FILE = "file";

    /** The one field whose files hold tracks, and not a list of shapes. */
    public static final String MOVERS = "movers";

    /** The only list of a query that is ranked by score. */
    public static final String RANKED = "shapes";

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
    private final Map<String, Set<ShapeSource>> sourcesUsed = new HashMap<>();
    private final Declarations declarations = new Declarations();
    private final Ambiguities ambiguities = new Ambiguities();
    private final Set<String> fieldsRead = new HashSet<>(Set.of(FILE));
    private final Set<String> namedLayers = new HashSet<>();
    private @Nullable InputFile json;
    private boolean matches;
    private NamedScene.Lookup scenes = NamedScene.Lookup.NONE;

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

    /** Opens a field's file in the charset that its content type declares, else in that of the option. */
    public InputFile open(String field, @Nullable String name, InputStream raw, @Nullable String declaredCharset) {
        return InputFile.open(
                name,
                raw,
                declaredCharset != null
                        ? declaredCharset
                        : options.forList(field).find(FileOptions.CHARSET),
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

    /** The shapes are to be matched or suppressed. */
    public void setMatches() {
        matches = true;
    }

    /** A companion is opened again for each file that may name it. */
    public void addFile(String field, Supplier<InputFile> opener) {
        if (!field.equals(FILE)) {
            ambiguities.beginList(field);
        }
        files.computeIfAbsent(field, unused -> new ArrayList<>()).add(opener);
    }

    /** Takes a lone body as the file for that field, unless it is a JSON object of the API's own. */
    public void addBody(InputFile body, String field) {
        if (field.equals(FILE) || ZipEntries.isZip(body) || !sources.isRequest(body)) {
            addFile(field, () -> body);
        } else {
            setJson(body);
        }
    }

    public void setScenes(NamedScene.Lookup lookup) {
        scenes = lookup;
    }

    /** Whether a form's text is meant as the name of a scene, rather than as a file's content. */
    public boolean isSceneName(String text) {
        return !scenes.names().isEmpty() && NamedScene.NAME.matcher(text).matches();
    }

    /** The scene of this name, to stand for a field. It is refused wherever its files would be. */
    public Scene scene(String field, String name) {
        NamedScene scene = scenes.find(name);
        if (scene == null) {
            String known = scenes.names().isEmpty()
                    ? "The service has none (hitbox.scenes). Give a list of shapes."
                    : "Give a list of shapes, or one of: " + Quote.all(scenes.names()) + ".";
            throw InvalidInputException.at("/" + field, "There is no scene " + Quote.of(name) + ". " + known);
        }
        String doubt = field.equals(RANKED)
                ? scene.doubts().asRanked()
                : scene.doubts().asPartners();
        if (doubt != null && isMatching()) {
            throw InvalidInputException.at(
                    "/" + field, doubt + " For a named scene, do that in hitbox.scenes." + name + ".options.");
        }
        declarations.follow(scene.declarations());
        SceneOptions.noteRounding(options, scene.shapes().georeference());
        return scene.shapes();
    }

    private boolean isMatching() {
        return matches || options.get(PairsQuery.MATCH) != Match.ALL;
    }

    public Declarations declarations() {
        return declarations;
    }

    /** Whether every file that has been read would have been refused had it been cut short. */
    public boolean marksItsEnd() {
        return sourcesUsed.values().stream().flatMap(Set::stream).allMatch(ShapeSource::marksItsEnd);
    }

    public boolean hasFile(String field) {
        return files.containsKey(field);
    }

    /** Reads the files that stand in for a field, one after another. */
    public void readFile(String field, ShapeSink sink) {
        Options own = options.forList(field);
        List<Supplier<InputFile>> all = unpacked(field);
        ambiguities.beginList(field);
        for (int i = 0; i < all.size(); i++) {
            InputFile file = all.get(i).get();
            ShapeSource source = sources.sourceOf(file);
            if (source.hasCompanions()) {
                var companions = new ArrayList<>(all.subList(i + 1, all.size()));
                companions.addAll(field.equals(FILE) ? List.of() : unpacked(FILE));
                read(field, own, file, companions, sink);
                break;
            }
            if (i == 1 && !field.equals(FILE) && !own.has(FileOptions.GROUP_COLUMN)) {
                throw FileOptions.GROUP_COLUMN.fault(field
                        + " has several files. Add groupColumn=_file if only the shapes of one file name are to meet, or groupColumn= if all are."
                        + (files.size() > 1
                                ? " If the other list is one file, write " + field
                                        + ".groupColumn=_file, and name that one's own column."
                                : ""));
            }
            read(field, own, file, List.of(), sink);
        }
        SceneOptions.noteRounding(options, declarations.georeference());
        fieldsRead.add(field);
        if (fieldsRead.containsAll(files.keySet())) {
            settle();
        }
    }

    /** A field's files, with the entries of a zip in its place. */
    private List<Supplier<InputFile>> unpacked(String field) {
        var all = new ArrayList<Supplier<InputFile>>();
        for (Supplier<InputFile> part : files.getOrDefault(field, List.of())) {
            InputFile file = part.get();
            all.addAll(
                    ZipEntries.isZip(file)
                            ? ZipEntries.of(file, options.forList(field).find(FileOptions.CHARSET), context.budget())
                            : List.of(() -> file));
        }
        return all;
    }

    /** Refuses what only all the files together can show. */
    private void settle() {
        ambiguities.throwIfAny();
        String groupColumn = options.find(FileOptions.GROUP_COLUMN);
        if (groupColumn != null
                && !groupColumn.isEmpty()
                && !groupColumn.equals(FileOptions.FILE_COLUMN)
                && declarations.of(Declarations.GROUP_COLUMN) == null
                && isUsed(FileOptions.GROUP_COLUMN, sourcesUsed.keySet())) {
            throw InvalidInputException.at(
                    "/groupColumn",
                    "groupColumn is " + Quote.of(groupColumn) + ", but no file has that column or property.");
        }
    }

    /** Refuses a file or an option that was not used, if the answer would then be to another question; else warns. */
    public void checkUnused() {
        if (hasFile(FILE)
                && files.size() > 1
                && sourcesUsed.values().stream().flatMap(Set::stream).noneMatch(ShapeSource::hasCompanions)) {
            throw InvalidInputException.of(
                    "The parts named file are for a map's tilesets and templates, but there is no map. Name each for the list that it fills, or leave it out.");
        }
        for (Option<?> option : sources.all().stream()
                .flatMap(source -> source.options().stream())
                .filter(options::hasValue)
                .distinct()
                .toList()) {
            checkUsed(option, option, sourcesUsed.keySet());
        }
        for (String name : options.perList()) {
            String list = name.substring(0, name.indexOf('.'));
            Option<?> given = Objects.requireNonNull(options.option(name));
            Option<?> general = options.option(name.substring(list.length() + 1));
            if (general == null || !sources.options().contains(general)) {
                throw given.fault(
                        "Only an option for files can be given for one list. Leave out " + Quote.of(list + ".") + ".");
            }
            if (!hasFile(list)) {
                throw given.fault("No file was sent as " + Quote.of(list)
                        + ". Name the option for a list that has one, or remove it.");
            }
            checkUsed(given, general, Set.of(list));
        }
    }

    private void checkUsed(Option<?> given, Option<?> option, Set<String> lists) {
        if (options.hasValue(given) && !readersOf(option).isEmpty() && !isUsed(option, lists)) {
            String unused = "The option " + given.name() + " has no effect here: it is for " + readersOf(option) + ".";
            if (DECISIVE.containsKey(option)
                    && !Names.fold(String.valueOf(options.find(given))).equals(DECISIVE.get(option))) {
                throw given.fault(unused + " Remove it, or send such a file.");
            }
            context.warnings().add(unused);
        }
    }

    private boolean isUsed(Option<?> option, Set<String> lists) {
        return lists.stream()
                .flatMap(list -> sourcesUsed.getOrDefault(list, Set.of()).stream())
                .anyMatch(source -> source.options().contains(option));
    }

    private String readersOf(Option<?> option) {
        return sources.all().stream()
                .filter(source -> source.options().contains(option))
                .map(ShapeSource::description)
                .collect(Collectors.joining(" or "));
    }

    private void read(String field, Options own, InputFile file, List<Supplier<InputFile>> companions, ShapeSink sink) {
        ShapeSource source = sources.sourceOf(file);
        sourcesUsed.computeIfAbsent(field, unused -> new HashSet<>()).add(source);
        context.budget().checkDeadline();
        boolean matching = isMatching();
        nameLayers(options.get(SceneOptions.LAYER_PAIRS).named());
        try {
            source.read(
                    file,
                    new ReadContext(
                            own,
                            companions,
                            field.equals(RANKED) || field.equals(FILE),
                            matching,
                            namedLayers,
                            context.budget(),
                            context.warnings(),
                            declarations,
                            ambiguities),
                    sink);
            sink.endFile(file.stem());
        } catch (InvalidInputException e) {
            throw ambiguities.before(e.placed(this::withPerListRemedy));
        }
    }

    /** A fault that begins with a general option may be that of an option which suits only the other list. */
    private Violation withPerListRemedy(Violation fault) {
        String name = fault.detail().split(" ", 2)[0];
        List<String> lists = files.keySet().stream()
                .filter(list -> !list.equals(FILE))
                .sorted()
                .toList();
        Option<?> option = options.known().find(name);
        if (lists.size() < 2
                || option == null
                || !option.name().equals(name)
                || !options.hasValue(option)
                || !sources.options().contains(option)) {
            return fault;
        }
        String spellings = lists.stream().map(list -> list + "." + name + "=").collect(Collectors.joining(" or "));
        return new Violation(
                fault.pointer(),
                fault.file(),
                fault.line(),
                fault.column(),
                fault.detail() + " To give it for one list only, write " + spellings + ".");
    }
}
