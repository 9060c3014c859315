package dev.hitbox.io;

import dev.hitbox.budget.Budget;
import dev.hitbox.scene.Georeference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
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
    private final List<Comparison> comparisons = new ArrayList<>();

    private Georeference georeference = Georeference.NONE;
    private UndecidedLayers undecidedLayers = new UndecidedLayers();

    /** Compares a file's values with those of earlier files. A named scene keeps it, so it must not hold the reader. */
    public interface Comparison {
        /**
         * How they differ, with the remedy; null if they agree.
         *
         * @param earlier takes a subject and this file's value, and gives the earlier value if there is one
         */
        @Nullable
        String conflict(BiFunction<String, String, @Nullable String> earlier);
    }

    /** Notes what a file shows of its coordinates, and refuses a system that differs from an earlier one. */
    public void add(Georeference more) {
        georeference = georeference.and(more);
    }

    Georeference georeference() {
        return georeference;
    }

    public void add(UndecidedLayers ofMap) {
        undecidedLayers = ofMap;
    }

    UndecidedLayers undecidedLayers() {
        return undecidedLayers;
    }

    /** Declares a file's values, and gives their conflict with earlier ones, if any. The caller reserves the memory. */
    public @Nullable String declare(Comparison comparison) {
        comparisons.add(comparison);
        return comparison.conflict((subject, value) -> {
            String ofScene = ofScenes(subject);
            return ofScene != null ? ofScene : bySubject.putIfAbsent(subject, value);
        });
    }

    private @Nullable String ofScenes(String subject) {
        for (Declarations scene : ofScenes) {
            if (scene.bySubject.containsKey(subject)) {
                return scene.bySubject.get(subject);
            }
        }
        return null;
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

    /** Adds a named scene, with which later files must agree, and gives its conflict with earlier scenes, if any. */
    @Nullable
    String follow(Declarations scene, Budget budget) {
        for (Comparison comparison : ofScenes.isEmpty() ? List.<Comparison>of() : scene.comparisons) {
            String conflict = comparison.conflict((subject, value) -> {
                budget.spend(32);
                return ofScenes(subject);
            });
            if (conflict != null) {
                return conflict;
            }
        }
        ofScenes.add(scene);
        return null;
    }
}
