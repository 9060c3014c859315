package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Answers independent questions, in order, on whatever cores are idle. */
public final class ParallelQueries {
    private static final int QUESTIONS_PER_TASK = 128;

    private ParallelQueries() {}

    @FunctionalInterface
    public interface Question<T> {
        T answer(int index, Budget budget);
    }

    public static <T> List<T> answerAll(int count, Budget budget, Question<T> question) {
        if (count == 1) {
            return List.of(question.answer(0, budget));
        }
        budget.reserve(8L * count);
        List<T> answers = new ArrayList<>(Collections.nCopies(count, null));
        Parallel.forRanges(budget, count, QUESTIONS_PER_TASK, own -> (from, to) -> {
            for (int i = from; i < to; i++) {
                own.spend(64);
                answers.set(i, question.answer(i, own));
            }
        });
        return answers;
    }

    /** The hits of all of a request's questions together, counted against its limits as they are found. */
    public static final class HitCount {
        private static final int BYTES_PER_HIT = 160;

        private final AtomicLong hits = new AtomicLong();
        private final String remedy;

        public HitCount(String remedy) {
            this.remedy = remedy;
        }

        /** The heap that the hits take. */
        public long bytes() {
            return BYTES_PER_HIT * hits.get();
        }

        public void add(int more, Budget budget) {
            budget.requireAnswerFits(hits.addAndGet(more), "hits", remedy);
            budget.reserve((long) BYTES_PER_HIT * more);
        }
    }
}
