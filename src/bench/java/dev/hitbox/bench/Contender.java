package dev.hitbox.bench;

import java.util.function.Function;

/** One way to do a row's work. Long work should call {@link Cutoff#check} now and then. */
record Contender(String name, Role role, Function<Cutoff, Answer> work) {
    enum Role {
        /** What is measured. */
        SUBJECT,
        /** What the subject is compared with. */
        PEER,
        /** Shown, but no part of the ratio. */
        ASIDE,
        /** A part of the subject's work that sets a limit to its speed. It has no answer to compare. */
        FLOOR
    }

    /** What the work found. */
    interface Answer {
        /** A short text that is equal for equal answers. Making it is not timed. */
        String digest();
    }
}
