package dev.hitbox.budget;

import dev.hitbox.error.Warnings;

/** What every step of one request is given: the budget that it spends from, and the warnings that it adds to. */
public record RequestContext(Budget budget, Warnings warnings) {}
