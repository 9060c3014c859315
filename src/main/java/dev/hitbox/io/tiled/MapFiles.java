package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violations;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.text.Encodings;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** The parsed uploads, and the resolver of their references. A path is matched against upload names, never opened. */
final class MapFiles {
    /** An upload under one reading of its name: as it was sent, or percent-decoded, since some clients encode it. */
    private record File(FilePath path, Element root, boolean decoded) {}

    private final Map<String, List<File>> byName = new HashMap<>();

    /** The path of the template that holds each tileset reference, which is relative to that template. */
    private final Map<Element, FilePath> templatePaths = new HashMap<>();

    private final File map;
    private final Budget budget;

    MapFiles(Iterable<InputFile> uploads, Budget budget) {
        this.budget = budget;
        var maps = new ArrayList<File>();
        for (InputFile upload : uploads) {
            String name = upload.name() == null ? "" : upload.name();
            var literal = new File(FilePath.of(name), parse(upload), false);
            var decoded = new File(FilePath.of(percentDecoded(name)), literal.root, true);
            for (File file : decoded.path.equals(literal.path) ? List.of(literal) : List.of(literal, decoded)) {
                byName.computeIfAbsent(file.path.name(), key -> new ArrayList<>())
                        .add(file);
            }
            if (decoded.root.is("map")) {
                maps.add(decoded);
            }
        }
        if (maps.isEmpty()) {
            throw InvalidInputException.of("None of the files is a map. Send the .tmx or .tmj with its tilesets.");
        }
        if (maps.size() > 1) {
            throw maps.get(1).root.invalid("This is a second map. Send one map in a request.");
        }
        map = maps.get(0);
        requireReferences();
    }

    private static String percentDecoded(String name) {
        try {
            return URLDecoder.decode(name.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return name;
        }
    }

    private Element parse(InputFile file) {
        try {
            Element root = switch (file.kind()) {
                case XML -> new TmxParser(file, budget).read();
                case JSON -> TmjParser.read(file, budget);
                case EMPTY -> throw InvalidInputException.of("The file is empty. Save it again.");
                case TEXT -> throw InvalidInputException.of("A Tiled file is XML or JSON, and this is neither.");
            };
            if (root.tag().equals("kml")) {
                throw root.invalid("This is KML. Convert it, as in: ogr2ogr out.geojson in.kml");
            }
            if (!TiledSource.TYPES.contains(root.tag())) {
                String what = file.kind() == InputFile.Kind.XML
                        ? "XML with the root element " + Quote.of(root.tag()) + " is"
                        : "This is";
                throw root.invalid(what + " not a Tiled map, tileset or template. " + Encodings.FORMATS);
            }
            return root;
        } catch (InvalidInputException e) {
            throw file.withName(e);
        }
    }

    Element map() {
        return map.root;
    }

    /** Reports all missing files at once, and refuses two different paths that resolve to one upload. */
    private void requireReferences() {
        var references = new LinkedHashMap<String, Element>();
        collect(map.root, references);
        var faults = new Violations();
        var paths = new HashMap<Element, String>();
        references.forEach((path, referrer) -> {
            try {
                String other = paths.put(referrer.is("tileset") ? tileset(referrer) : template(referrer), path);
                if (other != null) {
                    throw referrer.invalid(
                            Quote.of(path) + " and " + Quote.of(other) + " have the same file name. Upload"
                                    + " each under its path, as in curl -F 'file=@a/x.tsx;filename=a/x.tsx'.");
                }
            } catch (InvalidInputException e) {
                e.violations().forEach(faults::add);
            }
        });
        faults.throwIfAny();
    }

    private static void collect(Element element, Map<String, Element> references) {
        String path = element.string(element.is("tileset") ? "source" : "template");
        if (!path.isEmpty() && (element.is("tileset") || element.is("object"))) {
            references.putIfAbsent(FilePath.of(path).text(), element);
        }
        element.children().forEach(child -> collect(child, references));
    }

    /** The tileset that an element embeds or names. */
    Element tileset(Element reference) {
        String source = reference.string("source");
        if (source.isEmpty()) {
            return reference;
        }
        return find(templatePaths.getOrDefault(reference, map.path).resolve(source), reference, "source", "tileset");
    }

    Element template(Element object) {
        FilePath path = map.path.resolve(object.string("template"));
        Element template = find(path, object, "template", "template");
        template.children("tileset").forEach(reference -> templatePaths.putIfAbsent(reference, path));
        return template;
    }

    private Element find(FilePath path, Element referrer, String attribute, String kind) {
        List<File> named = byName.getOrDefault(path.name(), List.of());
        budget.spend((referrer.string(attribute).length() + path.text().length()) * (1L + named.size()));
        List<File> found =
                named.stream().map(File::root).distinct().count() == 1 ? named.subList(0, 1) : bestMatches(path, named);
        String what = "The " + kind + " " + Quote.of(FilePath.nameIn(referrer.string(attribute)));
        if (named.isEmpty()) {
            throw referrer.invalid(what + " is missing. Upload it as a further part named file, under that file name.");
        }
        if (found.size() != 1) {
            throw referrer.invalid(
                    what + " matches several uploads. Send each once, with its folder in its file name.");
        }
        if (!found.get(0).root.is(kind)) {
            throw referrer.invalid(
                    what + " was uploaded as a " + found.get(0).root.tag() + ". Send the right file.");
        }
        return found.get(0).root;
    }

    /** Of equally good matches, a name as it was sent wins over a decoded one. */
    private static List<File> bestMatches(FilePath path, List<File> files) {
        int best = files.stream()
                .mapToInt(file -> file.path.similarity(path))
                .max()
                .orElse(FilePath.NO_MATCH);
        List<File> matches = files.stream()
                .filter(file -> best != FilePath.NO_MATCH && file.path.similarity(path) == best)
                .toList();
        List<File> literal = matches.stream().filter(file -> !file.decoded).toList();
        return literal.isEmpty() ? matches : literal;
    }

    /**
     * A normalised path: forward slashes, lower case, Unicode NFC, no final .gz, and ".." only at its start.
     */
    private record FilePath(String text) {
        static final int NO_MATCH = -1;

        private static final Pattern GZIP_SUFFIX = Pattern.compile("\\.gz$");
        private static final Pattern ROOT = Pattern.compile("(?:[A-Za-z]:)?[/\\\\]");

        static FilePath of(String path) {
            String plain = Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
            var steps = new StringBuilder();
            int folders = 0;
            for (var tokens = new StringTokenizer(GZIP_SUFFIX.matcher(plain).replaceFirst(""), "/\\");
                    tokens.hasMoreTokens(); ) {
                String step = tokens.nextToken();
                if (step.equals("..") && folders > 0) {
                    steps.setLength(steps.lastIndexOf("/"));
                    folders--;
                } else if (!step.equals(".")) {
                    steps.append('/').append(step);
                    folders += step.equals("..") ? 0 : 1;
                }
            }
            return new FilePath(steps.isEmpty() ? "" : steps.substring(1));
        }

        /** The last step of a path, in its own spelling. */
        static String nameIn(String path) {
            return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        }

        String name() {
            return nameIn(text);
        }

        /** Resolves a path relative to this file. */
        FilePath resolve(String named) {
            boolean absolute = ROOT.matcher(named).lookingAt();
            return of(absolute ? named : text.substring(0, text.lastIndexOf('/') + 1) + named);
        }

        /** The length of the common suffix, or {@link #NO_MATCH} unless one path is a suffix of the other. */
        int similarity(FilePath other) {
            String mine = withoutParentSteps();
            String theirs = other.withoutParentSteps();
            if (!mine.endsWith(theirs) && !theirs.endsWith(mine)) {
                return NO_MATCH;
            }
            return equals(other) ? Integer.MAX_VALUE : Math.min(mine.length(), theirs.length());
        }

        private String withoutParentSteps() {
            int start = 0;
            while (text.startsWith("../", start)) {
                start += "../".length();
            }
            return "/" + text.substring(start);
        }
    }
}
