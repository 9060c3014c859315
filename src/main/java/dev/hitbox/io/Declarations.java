package dev.hitbox.io;

import dev.hitbox.scene.Georeference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the files of one request say about things on which they must agree, such as their unit. */
public final class Declarations {
    /** Declared by a file that has a column or property for groups. */
    public static final String GROUP_COLUMN = "group column";

    /** The group that shapes and rays have in the request's JSON. */
    public static final String STATED_GROUP = "stated group";

    /** In place of values that differ. */
    private static final String SEVERAL = "\0";

    private final Map<String, String> bySubject = new HashMap<>();
    private final List<Declarations> ofScenes = new ArrayList<>();

    private Georeference georeference = Georeference.NONE;

    /** Notes what a file shows of its coordinates, and refuses a system that differs from an earlier one. */
    public void add(Georeference more) {
        georeference = georeference.and(more);
    }

    Georeference georeference() {
        return georeference;
    }

    /** What was declared of the subject before; null if this is the first. The caller reserves the memory. */
    public @Nullable String putIfAbsent(String subject, String value) {
        for (Declarations scene : ofScenes) {
            if (scene.bySubject.containsKey(subject) && !subject.equals(GROUP_COLUMN)) {
                return scene.bySubject.get(subject);
            }
        }
        return bySubject.putIfAbsent(subject, value);
    }

    /** Declares a value, and tells whether every value of the subject so far is the same. */
    public boolean agrees(String subject, String value) {
        return bySubject
                .merge(subject, value, (a, b) -> a.equals(b) ? a : SEVERAL)
                .equals(value);
    }

    public @Nullable String of(String subject) {
        return bySubject.get(subject);
    }

    /** The files that are read from now on must also agree with those of a named scene. */
    void follow(Declarations scene) {
        ofScenes.add(scene);
    }
}
