package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.SceneOptions;
import java.util.List;

/** The contacts of given pairs of shapes. Shapes of different groups are measured like any, but never collide. */
public record OverlapQuery(List<ShapePair> pairs, Tolerance tolerance, Touching touching) {
    public static final List<Option<?>> OPTIONS = List.of(SceneOptions.TOUCHING, SceneOptions.TOLERANCE);

    public static OverlapQuery of(List<ShapePair> pairs, Options options) {
        return new OverlapQuery(pairs, SceneOptions.tolerance(options), options.get(SceneOptions.TOUCHING));
    }

    /** Two shapes to compare. */
    public record ShapePair(TaggedShape a, TaggedShape b) {}

    public List<Contact> answer(Budget budget) {
        budget.stopwatch().enter(Phase.NARROW);
        budget.requireAnswerFits(pairs.size(), "contacts", "Send fewer pairs.");
        budget.reserve((long) Contact.BYTES * pairs.size());
        return ParallelQueries.answerAll(pairs.size(), budget, (i, own) -> contact(pairs.get(i), own));
    }

    private Contact contact(ShapePair pair, Budget budget) {
        long prepared = PreparedShape.bytes(pair.a.shape()) + PreparedShape.bytes(pair.b.shape());
        budget.reserve(prepared);
        Contact contact = new NarrowPhase(tolerance, budget)
                .contact(PreparedShape.of(pair.a.shape()), PreparedShape.of(pair.b.shape()), touching);
        budget.release(prepared);
        return Groups.meet(pair.a.tags().group(), pair.b.tags().group()) ? contact : contact.withoutCollision();
    }
}
