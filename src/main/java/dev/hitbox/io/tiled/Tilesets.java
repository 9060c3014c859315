package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds the tile of a gid. The map and each template number their tilesets in their own way. */
final class Tilesets {
    private final Bundle bundle;
    private final Budget budget;
    private final Notes notes;
    private final Map<Element, Tileset> byElement = new HashMap<>();
    private final Map<Element, NavigableMap<Long, Tileset>> byScope = new HashMap<>();

    Tilesets(Bundle bundle, Budget budget, Notes notes) {
        this.bundle = bundle;
        this.budget = budget;
        this.notes = notes;
    }

    /**
     * The tile of a gid that is not empty.
     *
     * @param scope the map or the template in which the gid stands
     * @param user what to blame if there is no such tile
     */
    Tile tile(int gid, Element scope, Element user) {
        long number = Gid.tile(gid);
        var owner = byScope.computeIfAbsent(scope, this::byFirstGid).floorEntry(number);
        if (owner == null) {
            throw user.fault(
                    "No tileset has the tile with gid " + number + ". Add its tileset to the " + scope.tag() + ".");
        }
        return owner.getValue().tile(number - owner.getKey());
    }

    private NavigableMap<Long, Tileset> byFirstGid(Element scope) {
        var tilesets = new TreeMap<Long, Tileset>();
        for (Element reference : scope.children("tileset")) {
            budget.reserve(384);
            Tileset tileset = byElement.computeIfAbsent(
                    bundle.tileset(reference), element -> new Tileset(element, bundle, budget, notes));
            tilesets.put((long) reference.positive("firstgid"), tileset);
        }
        return tilesets;
    }
}
