package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.tiled.document.Element;
import dev.hitbox.io.tiled.document.MapFiles;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Resolves gids to tiles. The map and each template have their own table of first gids. */
final class Tilesets {
    private final MapFiles files;
    private final Budget budget;
    private final GroupedWarnings warnings;
    private final Map<Element, Tileset> byElement = new HashMap<>();
    private final Map<Element, NavigableMap<Long, Tileset>> byScope = new HashMap<>();

    Tilesets(MapFiles files, Budget budget, GroupedWarnings warnings) {
        this.files = files;
        this.budget = budget;
        this.warnings = warnings;
    }

    /**
     * The tile of a gid that is not empty.
     *
     * @param scope the map or the template in which the gid stands
     * @param referrer the element to report if there is no such tile
     */
    Tile tile(int gid, Element scope, Element referrer) {
        long number = Gid.tile(gid);
        var owner = byScope.computeIfAbsent(scope, this::byFirstGid).floorEntry(number);
        if (owner == null) {
            throw referrer.invalid(
                    "No tileset has the tile with gid " + number + ". Add its tileset to the " + scope.tag() + ".");
        }
        return owner.getValue().tile(number - owner.getKey());
    }

    private NavigableMap<Long, Tileset> byFirstGid(Element scope) {
        var tilesets = new TreeMap<Long, Tileset>();
        for (Element reference : scope.children("tileset")) {
            budget.reserve(384);
            Tileset tileset = byElement.computeIfAbsent(
                    files.tileset(reference), element -> new Tileset(element, files, budget, warnings));
            tilesets.put((long) reference.positive("firstgid"), tileset);
        }
        return tilesets;
    }
}
