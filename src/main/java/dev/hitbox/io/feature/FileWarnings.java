package dev.hitbox.io.feature;

import dev.hitbox.error.Warnings;
import dev.hitbox.io.InputFile;

/** Adds warnings about one file, each under its name if it has one. */
public final class FileWarnings {
    private final String prefix;
    private final Warnings warnings;

    public FileWarnings(InputFile file, Warnings warnings) {
        this.prefix = file.name() == null ? "" : file.name() + ": ";
        this.warnings = warnings;
    }

    public void add(String warning) {
        warnings.add(prefix + warning);
    }
}
