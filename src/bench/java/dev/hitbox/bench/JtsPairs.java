package dev.hitbox.bench;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.SpatialIndex;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.locationtech.jts.index.quadtree.Quadtree;
import org.locationtech.jts.index.strtree.STRtree;

/** JTS's side of a race for all pairs: insert every box, then query with each. Making the envelopes is not timed. */
final class JtsPairs {
    private record Item(int index, Envelope envelope) {}

    private final List<Item> items;

    private JtsPairs(Boxes boxes) {
        items = IntStream.range(0, boxes.size())
                .mapToObj(i -> new Item(i, new Envelope(boxes.minX(i), boxes.maxX(i), boxes.minY(i), boxes.maxY(i))))
                .toList();
    }

    /** The steadiest comes first, since its time sets the patience with the others. */
    static List<Contender> contenders(Boxes boxes) {
        var jts = new JtsPairs(boxes);
        return List.of(
                jts.contender("JTS STRtree", STRtree::new, true),
                jts.contender("JTS HPRtree", HPRtree::new, true),
                jts.contender("JTS Quadtree", Quadtree::new, false));
    }

    /** An index that is not {@code exact} also offers boxes that are merely near. */
    private Contender contender(String name, Supplier<SpatialIndex> newIndex, boolean exact) {
        return new Contender(name, Contender.Role.PEER, cutoff -> pairs(newIndex.get(), exact, cutoff));
    }

    private PairAnswer pairs(SpatialIndex index, boolean exact, Cutoff cutoff) {
        for (Item item : items) {
            cutoff.check(item.index());
            index.insert(item.envelope(), item);
        }
        var pairs = new PairList(Budget.standard());
        for (Item a : items) {
            cutoff.check(a.index());
            index.query(a.envelope(), found -> {
                Item b = (Item) found;
                if (a.index() < b.index() && (exact || a.envelope().intersects(b.envelope()))) {
                    pairs.add(Pair.of(a.index(), b.index()));
                }
            });
        }
        return new PairAnswer(pairs);
    }
}
