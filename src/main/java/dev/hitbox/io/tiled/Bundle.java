package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violations;
import dev.hitbox.io.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The uploaded files. A path in one of them is only ever matched against the names of the others. */
final class Bundle {
    private record File(FilePath path, Element root) {}

    private final Map<String, List<File>> byName = new HashMap<>();

    /** For the tilesets of each template that has been found, where that lies: they are named from its folder. */
    private final Map<Element, FilePath> holders = new HashMap<>();

    private final File map;
    private final Budget budget;

    Bundle(List<InputFile> documents, Budget budget) {
        this.budget = budget;
        var maps = new ArrayList<File>();
        for (InputFile document : documents) {
            var file = new File(FilePath.of(document.name() == null ? "" : document.name()), parse(document));
            byName.computeIfAbsent(file.path.name(), name -> new ArrayList<>()).add(file);
            if (file.root.is("map")) {
                maps.add(file);
            }
        }
        if (maps.isEmpty()) {
            throw InvalidInputException.of("None of the files is a map. Send the .tmx or .tmj with its tilesets.");
        }
        if (maps.size() > 1) {
            throw maps.get(1).root.fault("This is a second map. Send one map in a request.");
        }
        map = maps.get(0);
        requireReferences();
    }

    private Element parse(InputFile document) {
        try {
            Element root = switch (document.kind()) {
                case XML -> XmlSyntax.read(document, budget);
                case JSON -> JsonSyntax.read(document, budget);
                case EMPTY -> throw InvalidInputException.of("The file is empty. Save it again.");
                case TEXT -> throw InvalidInputException.of("A Tiled file is XML or JSON, and this is neither.");
            };
            if (!Set.of("map", "tileset", "template").contains(root.tag())) {
                throw root.fault("This is not a Tiled map, tileset or template. Send those, or a CSV.");
            }
            return root;
        } catch (InvalidInputException e) {
            throw document.blame(e);
        }
    }

    Element map() {
        return map.root;
    }

    /** Names all the missing files at once, and sees that no upload stands in for two files of one name. */
    private void requireReferences() {
        var references = new LinkedHashMap<String, Element>();
        gather(map.root, references);
        var faults = new Violations();
        var paths = new HashMap<Element, String>();
        references.forEach((path, user) -> {
            try {
                String other = paths.put(user.is("tileset") ? tileset(user) : template(user), path);
                if (other != null) {
                    throw user.fault(Quote.of(path) + " and " + Quote.of(other) + " have the same file name. Upload"
                            + " each under its path, as in curl -F 'file=@a/x.tsx;filename=a/x.tsx'.");
                }
            } catch (InvalidInputException e) {
                e.faults().forEach(faults::add);
            }
        });
        faults.throwIfAny();
    }

    private static void gather(Element element, Map<String, Element> references) {
        String path = element.string(element.is("tileset") ? "source" : "template");
        if (!path.isEmpty() && (element.is("tileset") || element.is("object"))) {
            references.putIfAbsent(FilePath.of(path).text(), element);
        }
        element.children().forEach(child -> gather(child, references));
    }

    /** The tileset that an element embeds or names. */
    Element tileset(Element reference) {
        String source = reference.string("source");
        if (source.isEmpty()) {
            return reference;
        }
        return find(holders.getOrDefault(reference, map.path).resolve(source), reference, "source", "tileset");
    }

    Element template(Element object) {
        FilePath path = map.path.resolve(object.string("template"));
        Element template = find(path, object, "template", "template");
        template.children("tileset").forEach(reference -> holders.putIfAbsent(reference, path));
        return template;
    }

    private Element find(FilePath path, Element user, String attribute, String kind) {
        List<File> named = byName.getOrDefault(path.name(), List.of());
        budget.spend((user.string(attribute).length() + path.text().length()) * (1L + named.size()));
        List<File> found = named.size() < 2 ? named : mostLike(path, named);
        String what = "The " + kind + " " + Quote.of(FilePath.nameIn(user.string(attribute)));
        if (named.isEmpty()) {
            throw user.fault(what + " is missing. Upload it as a further part named file, under that file name.");
        }
        if (found.size() != 1) {
            throw user.fault(what + " matches several uploads. Send each once, with its folder in its file name.");
        }
        if (!found.get(0).root.is(kind)) {
            throw user.fault(what + " was uploaded as a " + found.get(0).root.tag() + ". Send the right file.");
        }
        return found.get(0).root;
    }

    private static List<File> mostLike(FilePath path, List<File> files) {
        int best =
                files.stream().mapToInt(file -> file.path.likeness(path)).max().orElseThrow();
        return files.stream()
                .filter(file -> best != FilePath.UNLIKE && file.path.likeness(path) == best)
                .toList();
    }
}
