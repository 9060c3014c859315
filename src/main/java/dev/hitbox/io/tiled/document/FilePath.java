package dev.hitbox.io.tiled.document;

import java.text.Normalizer;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/**
 * A normalised path: forward slashes, lower case, Unicode NFC, no final .gz, and ".." only at its start.
 */
record FilePath(String text) {
    static final int NO_MATCH = -1;

    private static final Pattern GZIP_SUFFIX = Pattern.compile("\\.gz$");
    private static final Pattern ROOT = Pattern.compile("(?:[A-Za-z]:)?[/\\\\]");

    static FilePath of(String path) {
        String plain = Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        var steps = new StringBuilder();
        int folders = 0;
        for (var tokens = new StringTokenizer(GZIP_SUFFIX.matcher(plain).replaceFirst(""), "/\\");
                tokens.hasMoreTokens(); ) {
            String step = tokens.nextToken();
            if (step.equals("..") && folders > 0) {
                steps.setLength(steps.lastIndexOf("/"));
                folders--;
            } else if (!step.equals(".")) {
                steps.append('/').append(step);
                folders += step.equals("..") ? 0 : 1;
            }
        }
        return new FilePath(steps.isEmpty() ? "" : steps.substring(1));
    }

    /** The last step of a path, in its own spelling. */
    static String nameIn(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    String name() {
        return nameIn(text);
    }

    /** Resolves a path relative to this file. */
    FilePath resolve(String named) {
        boolean absolute = ROOT.matcher(named).lookingAt();
        return of(absolute ? named : text.substring(0, text.lastIndexOf('/') + 1) + named);
    }

    /** The length of the common suffix, or {@link #NO_MATCH} unless one path is a suffix of the other. */
    int similarity(FilePath other) {
        String mine = withoutParentSteps();
        String theirs = other.withoutParentSteps();
        if (!mine.endsWith(theirs) && !theirs.endsWith(mine)) {
            return NO_MATCH;
        }
        return equals(other) ? Integer.MAX_VALUE : Math.min(mine.length(), theirs.length());
    }

    private String withoutParentSteps() {
        int start = 0;
        while (text.startsWith("../", start)) {
            start += "../".length();
        }
        return "/" + text.substring(start);
    }
}
