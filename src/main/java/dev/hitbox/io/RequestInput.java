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
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a caller sent to a route: options, a JSON request, and the files or named scenes that stand in for its lists. */
public final class RequestInput {
    /** The name of the files to import, and of those that another file names. */
    public static final String FILE = "file";

    /** The only list of a query that is ranked by score. */
    public static final String RANKED = "shapes";

    private final ShapeSourceRegistry sources;
    private final Options options;
    private final RequestContext context;
    private final Map<String, List<Supplier<InputFile>>> files = new TreeMap<>();
    private final Declarations declarations = new Declarations();
    private final Ambiguities ambiguities = new Ambiguities();
    private final FormatsRead formats;
    private final Set<String> namedLayers = new HashSet<>();
    private @Nullable InputFile json;
    private boolean matches;
    private Set<String> sceneNames = Set.of();
    private @Nullable Function<String, NamedScene> scenes;

    public RequestInput(ShapeSourceRegistry sources, Options options, RequestContext context) {
        this.sources = sources;
        this.options = options;
        this.context = context;
        this.formats = new FormatsRead(sources, options, files.keySet());
    }

    public Options options() {
        return options;
    }

    public RequestContext context() {
        return context;
    }

    public Declarations declarations() {
        return declarations;
    }

    public Ambiguities ambiguities() {
        return ambiguities;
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

    /** Opens a field's file in the charset that its content type declares, else in that of the option. */
    public InputFile open(String field, @Nullable String name, InputStream raw, @Nullable String declaredCharset) {
        return InputFile.open(
                name, raw, declaredCharset != null ? declaredCharset : charsetOf(field), context.budget());
    }

    private @Nullable String charsetOf(String field) {
        return options.forList(field).find(FileOptions.CHARSET);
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

    public boolean hasFile(String field) {
        return files.containsKey(field);
    }

    /** Lets the request name scenes. The lookup gives the same version of one however often it is asked. */
    public void setScenes(Set<String> names, Function<String, NamedScene> lookup) {
        sceneNames = names;
        scenes = lookup;
    }

    /** Whether a form's text is meant as the name of a scene, rather than as a file's content. */
    public boolean isSceneName(String text) {
        return !sceneNames.isEmpty() && NamedScene.NAME.matcher(text).matches();
    }

    /** Notes layers that the request's filters name. */
    public void nameLayers(Collection<String> layers) {
        namedLayers.addAll(layers);
    }

    /** Notes a group that the JSON gives, which a file's column of that name may or may not be meant to meet. */
    public void nameGroup(@Nullable String group) {
        if (group != null) {
            declarations.agrees(Declarations.STATED_GROUP, group);
        }
    }

    /** The shapes are to be matched or suppressed, whatever the option {@code match} says. */
    public void setMatches() {
        matches = true;
    }

    private boolean isMatching() {
        return matches || options.get(PairsQuery.MATCH) != Match.ALL;
    }

    /** Runs all the reading of a request, and refuses what only the whole of it shows: its ambiguities and unused options. */
    public <T> T checked(Supplier<T> reading) {
        T result;
        try {
            result = reading.get();
        } catch (InvalidInputException e) {
            throw ambiguities.before(e);
        }
        ambiguities.throwIfAny();
        formats.checkUnused(declarations, context.warnings());
        return result;
    }

    /** The scene that the options name for a list, if any. It is refused wherever its files would be. */
    public @Nullable Scene namedScene(String list, boolean hasShapes) {
        Option<String> option = NamedScene.option(list);
        String name = options.find(option);
        if (name == null) {
            return null;
        }
        if (hasShapes || hasFile(list)) {
            throw option.fault(list + " is given both as the name of a scene and as shapes. Keep one.");
        }
        if (scenes == null || !sceneNames.contains(name)) {
            String known = sceneNames.isEmpty()
                    ? "The service has none (hitbox.scenes). Give a list of shapes."
                    : "Give a list of shapes, or one of: " + Quote.all(sceneNames) + ".";
            throw option.fault("There is no scene " + Quote.of(name) + ". " + known);
        }
        NamedScene scene = scenes.apply(name);
        String remedy = " For a named scene, do that in hitbox.scenes." + name + ".options";
        String doubt = doubtAbout(scene, list);
        if (doubt != null) {
            throw option.fault(doubt + remedy + ".");
        }
        String conflict = declarations.follow(scene.declarations(), context.budget());
        if (conflict != null) {
            throw option.fault(conflict + remedy + " or in its files, and likewise for the other scene.");
        }
        SceneOptions.noteRounding(options, scene.shapes().georeference());
        return scene.shapes();
    }

    private @Nullable String doubtAbout(NamedScene scene, String list) {
        String doubt =
                list.equals(RANKED) ? scene.doubts().asRanked() : scene.doubts().asPartners();
        if (doubt != null && isMatching()) {
            return doubt;
        }
        nameLayers(options.get(SceneOptions.LAYER_PAIRS).named());
        return scene.declarations().undecidedLayers().doubt(namedLayers);
    }

    /** Reads the files that stand in for a field, one after another. Call it within {@link #checked}. */
    public <S extends ShapeSink> S readFile(String field, S sink) {
        List<Supplier<InputFile>> all = unpacked(field);
        ambiguities.beginList(field);
        nameLayers(options.get(SceneOptions.LAYER_PAIRS).named());
        for (int i = 0; i < all.size(); i++) {
            InputFile file = all.get(i).get();
            ShapeSource source = sources.sourceOf(file);
            if (source.hasCompanions()) {
                var companions = new ArrayList<>(all.subList(i + 1, all.size()));
                companions.addAll(field.equals(FILE) ? List.of() : unpacked(FILE));
                read(field, source, file, companions, sink);
                break;
            }
            if (all.size() > 1 && !field.equals(FILE) && !options.forList(field).has(FileOptions.GROUP_COLUMN)) {
                String orOwn = " If the other list is one file, write " + field
                        + ".groupColumn=_file, and name that one's own column.";
                ambiguities.add(FileOptions.GROUP_COLUMN.fault(field
                        + " has several files. Add groupColumn=_file if only the shapes of one file name are to meet, or groupColumn= if all are."
                        + (files.size() > 1 ? orOwn : "")));
            }
            read(field, source, file, List.of(), sink);
        }
        SceneOptions.noteRounding(options, declarations.georeference());
        return sink;
    }

    /** A field's files, with the entries of a zip in its place. */
    private List<Supplier<InputFile>> unpacked(String field) {
        var all = new ArrayList<Supplier<InputFile>>();
        for (Supplier<InputFile> part : files.getOrDefault(field, List.of())) {
            InputFile file = part.get();
            all.addAll(
                    ZipEntries.isZip(file)
                            ? ZipEntries.of(file, charsetOf(field), context.budget())
                            : List.of(() -> file));
        }
        return all;
    }

    private void read(
            String field, ShapeSource source, InputFile file, List<Supplier<InputFile>> companions, ShapeSink sink) {
        formats.add(field, source);
        context.budget().checkDeadline();
        var own = new ReadContext(
                options.forList(field),
                companions,
                field.equals(RANKED) || field.equals(FILE),
                isMatching(),
                formats.groupsByStem(),
                namedLayers,
                context.budget(),
                context.warnings(),
                declarations,
                ambiguities);
        try {
            source.read(file, own, sink);
            sink.endFile(file.stem());
        } catch (InvalidInputException e) {
            throw file.withName(e.placed(formats::withPerListRemedy));
        }
    }

    /** Whether every file that has been read would have been refused had it been cut short. */
    public boolean marksItsEnd() {
        return formats.all().allMatch(ShapeSource::marksItsEnd);
    }

    /** What the files that have been read, and the option {@code coordinates}, say. */
    public Georeference georeference() {
        return declarations.georeference().stating(options.find(SceneOptions.COORDINATES));
    }
}
