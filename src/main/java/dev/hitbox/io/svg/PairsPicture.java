package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.option.Options;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.table.Column;
import dev.hitbox.scene.Scene;
import dev.hitbox.value.Names;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A scene with the shapes of its pairs marked. */
public final class PairsPicture {

    private final PairsQuery query;
    private final PairsAnswer answer;
    private final RenderContext context;

    private PairsPicture(PairsQuery query, PairsAnswer answer, RenderContext context) {
        this.query = query;
        this.answer = answer;
        this.context = context;
    }

    /** Whether the answer to draw needs the broad phase's cells. */
    public static boolean showsCells(Options options) {
        return options.get(RenderContext.CELLS);
    }

    /** The answer must be that of the query's {@linkplain PairsQuery#listing listing}, with its overlay. */
    public static Picture draw(PairsQuery query, PairsAnswer answer, RenderContext context) {
        return new PairsPicture(query, answer, context).draw(answer.overlay().cells());
    }

    private Picture draw(List<Bounds> cells) {
        Column.Flags inside = column(Column.Flags.class);
        return inside == null ? drawPairs(cells) : drawContainment(inside, cells);
    }

    private <T extends Column> @Nullable T column(Class<T> type) {
        return answer.table().columns().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findAny()
                .orElse(null);
    }

    private Picture drawContainment(Column.Flags inside, List<Bounds> cells) {
        IntPredicate outside = inside.values().negate();
        long outsiders =
                IntStream.range(0, query.shapes().size()).filter(outside).count();
        String legend = "Hatched: not wholly inside. Bold: against." + legendOf(cells);
        return new Page(count(outsiders, "shape") + " not wholly inside", subtitle(), legend)
                .draw(context, extent(), panel -> {
                    cells.forEach(panel::cell);
                    panel.scene(query.second(), i -> Style.PROBE);
                    panel.scene(query.shapes(), i -> Style.hitIf(outside.test(i)));
                });
    }

    private Picture drawPairs(List<Bounds> cells) {
        Column.Regions regions = column(Column.Regions.class);
        List<Contact> contacts = answer.overlay().contacts();
        String legend = (regions == null ? "Hatched: in a pair." : "Hatched: shared.")
                + (query.against() == null ? "" : " Bold: against.")
                + (contacts.isEmpty() ? "" : " Dots: contact points. Arrows: normals.")
                + legendOf(cells);
        return new Page(title(), subtitle(), legend).draw(context, extent(), panel -> {
            cells.forEach(panel::cell);
            drawShapes(panel, regions == null ? answer.pairs().size() : 0);
            for (int row = 0; regions != null && row < answer.table().rows(); row++) {
                panel.shape(regions.values().apply(row), Style.HIT);
            }
            contacts.forEach(panel::contact);
        });
    }

    private static String legendOf(List<Bounds> cells) {
        return cells.isEmpty() ? "" : " Fine lines: " + count(cells.size(), "cell") + ".";
    }

    private Extent extent() {
        return new Extent().add(query.shapes()).add(query.second());
    }

    private void drawShapes(Panel panel, int markedPairs) {
        Scene against = query.against();
        var first = new BitSet();
        var second = against == null ? first : new BitSet();
        PairList pairs = answer.pairs();
        for (int i = 0; i < markedPairs; i++) {
            first.set(Pair.first(pairs.get(i)));
            second.set(Pair.second(pairs.get(i)));
        }
        panel.scene(query.shapes(), i -> Style.hitIf(first.get(i)));
        if (against != null) {
            panel.scene(against, i -> second.get(i) ? Style.PROBE_HIT : Style.PROBE);
        }
    }

    private String title() {
        String pairs = query.criteria().clearance() > 0
                ? count(answer.count(), "pair") + " nearer than "
                        + Captions.number(query.criteria().clearance())
                : count(answer.count(), answer.unmatched() == null ? "colliding pair" : "matched pair");
        if (query.criteria().minArea() > 0) {
            pairs += " sharing at least " + Captions.number(query.criteria().minArea());
        }
        return query.criteria().minIou() > 0
                ? pairs + " with an IoU of at least "
                        + Captions.number(query.criteria().minIou())
                : pairs;
    }

    private String subtitle() {
        PairsAnswer.Stats stats = answer.stats();
        return count(stats.shapes(), "shape") + " · " + Names.label(stats.broadPhase()) + " · "
                + count(stats.boundsChecks(), "check") + " for " + count(stats.possiblePairs(), "possible pair");
    }
}
