package dev.hitbox.io;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.option.Options;
import java.util.List;

/**
 * What a {@link ShapeSource} reads with.
 *
 * @param companions the other files that this one may name, such as a map's tilesets
 */
public record ReadContext(Options options, List<InputFile> companions, Budget budget, Warnings warnings) {}
