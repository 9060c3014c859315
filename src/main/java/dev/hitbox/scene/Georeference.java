package dev.hitbox.scene;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.narrowphase.geodesic.LonLatShapes;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of whether some shapes are in longitude and latitude. It never chooses for the caller: it only shows
 * when a request has to say.
 *
 * @param system the coordinate reference system that a file declares, such as {@code EPSG:4326}
 * @param stated the option {@code coordinates}, if it was given
 * @param float32 whether any coordinates were stored in single precision
 */
public record Georeference(
        @Nullable String system, Source source, @Nullable CoordinateSystem stated, boolean float32) {
    public static final Georeference NONE = new Georeference(null, Source.OTHER, null, false);
    public static final Georeference FLOAT32 = new Georeference(null, Source.OTHER, null, true);
    public static final Georeference TABLE = new Georeference(null, Source.TABLE, null, false);
    public static final Georeference GEOJSON = new Georeference(null, Source.GEOJSON, null, false);
    public static final Georeference LIKELY_DEGREES = new Georeference(null, Source.UNUSED_COLUMNS, null, false);
    public static final Georeference NAMED_COLUMNS = new Georeference(null, Source.NAMED_COLUMNS, null, false);

    private static final Pattern EPSG = Pattern.compile("EPSG(?:[:/][0-9.]*)?[:/]([0-9]+)$");

    /** EPSG's block of geographic systems, which has a few projections too, and the common ones that were added outside it. */
    private static final Pattern GEOGRAPHIC =
            Pattern.compile("EPSG:(?:4[0-9]{3}|6318|6668|6706|7844|9057|9755)|.*CRS:?(?:83|27)");

    /** The codes among which newer geographic systems and projections lie mixed. */
    private static final Pattern EITHER_KIND = Pattern.compile("EPSG:(?:[5-9]|10)[0-9]{3}");

    /** Where shapes came from, in rising order of how likely they then are to be in degrees. */
    public enum Source {
        OTHER,
        TABLE,
        /** A table with columns named for longitude and latitude, beside those that give its shapes. */
        UNUSED_COLUMNS,
        GEOJSON,
        NAMED_COLUMNS
    }

    /** From a name such as {@code EPSG:4326}, or its URN or URL. CRS84 is that system with longitude first, as x is. */
    public static Georeference declared(String name) {
        String system = name.strip().toUpperCase(Locale.ROOT);
        Matcher epsg = EPSG.matcher(system);
        String code = epsg.find() ? "EPSG:" + epsg.group(1) : system;
        boolean wgs84 = code.endsWith("CRS84") || code.endsWith("CRS:84") || code.equals("EPSG:4979");
        return code.equals("EPSG:0") ? TABLE : new Georeference(wgs84 ? "EPSG:4326" : code, Source.OTHER, null, false);
    }

    public Georeference stating(@Nullable CoordinateSystem option) {
        return new Georeference(system, source, option, float32);
    }

    /** That of these shapes and others together, which must not contradict each other. */
    public Georeference and(Georeference other) {
        if (system != null && other.system != null && !system.equals(other.system)) {
            throw InvalidInputException.of("The input declares two coordinate systems, " + Quote.of(system) + " and "
                    + Quote.of(other.system) + ", whose coordinates cannot be compared. Convert it all to one, as with"
                    + " ogr2ogr -t_srs.");
        }
        if (stated != null && other.stated != null && stated != other.stated) {
            throw SceneOptions.COORDINATES.fault(
                    "coordinates differs from that of a named scene. Leave it out, and the scene's holds.");
        }
        return new Georeference(
                system != null ? system : other.system,
                source.compareTo(other.source) >= 0 ? source : other.source,
                stated != null ? stated : other.stated,
                float32 || other.float32);
    }

    /**
     * The system of a request with this georeference and these lists. Without the option it is planar, unless the input
     * looks geographic and the answer would depend on it.
     *
     * @param measure the length or area that the request takes or gives, for a message; null if there is none
     */
    public CoordinateSystem resolve(@Nullable String measure, List<Scene> lists) {
        return resolve(
                measure,
                lists,
                "Add coordinates=lonlat for metres on the Earth, or coordinates=planar to take the numbers as they are.");
    }

    /** The same for a route that works only on a plane. */
    public void requirePlanar(List<Scene> lists) {
        String routes = "coordinates=lonlat works only on overlap, pairs, suppress, nearest and paths.";
        String remedy = routes + " Project the input, or add coordinates=planar to take the numbers as they are.";
        if (lists.stream().anyMatch(Scene::isLonLat)) {
            throw SceneOptions.COORDINATES.fault("The named scene is in longitude and latitude, and " + routes
                    + " Name a scene that is projected, or has coordinates=planar in its options.");
        }
        if (resolve("this route's lengths", lists, remedy) == CoordinateSystem.LONLAT) {
            throw SceneOptions.COORDINATES.fault(remedy);
        }
    }

    private CoordinateSystem resolve(@Nullable String measure, List<Scene> lists, String remedy) {
        Georeference all = lists.stream().map(Scene::georeference).reduce(this, Georeference::and);
        if (all.stated != null) {
            return all.stated;
        }
        if (all.system == null && all.source == Source.OTHER) {
            return CoordinateSystem.PLANAR;
        }
        all.requireOneUnit(lists);
        Survey survey = lists.stream().map(Scene::survey).reduce(Survey.EMPTY, Survey::and);
        String cause = measure != null ? measure : survey.hasRadius ? "a radius" : null;
        String evidence = cause != null || survey.hasLongEdge ? all.evidence(survey) : null;
        if (evidence != null) {
            throw SceneOptions.COORDINATES.fault("The input looks like longitude and latitude: " + evidence + ". But "
                    + (cause != null ? cause + " would be in degrees" : "an edge may cross the antimeridian") + ". "
                    + remedy);
        }
        return CoordinateSystem.PLANAR;
    }

    /** Refuses a list in degrees beside one in a projection, where a file names a system or has columns named so. */
    private void requireOneUnit(List<Scene> lists) {
        if ((system != null || source == Source.NAMED_COLUMNS)
                && lists.stream().anyMatch(list -> list.survey().isProjected())
                && lists.stream().anyMatch(list -> list.survey().isInDegrees(source == Source.NAMED_COLUMNS))) {
            throw SceneOptions.COORDINATES.fault("One list looks like longitude and latitude, and another is projected"
                    + (system == null ? "" : "; a file declares " + Quote.of(system))
                    + ". Convert them to one system, as with ogr2ogr -t_srs, or add coordinates=planar to take the"
                    + " numbers as they are.");
        }
    }

    private @Nullable String evidence(Survey survey) {
        if (source == Source.NAMED_COLUMNS) {
            return "its columns are named so";
        }
        if (system != null) {
            boolean geographic = GEOGRAPHIC.matcher(system).matches()
                    ? !survey.isProjected()
                    : EITHER_KIND.matcher(system).matches() && survey.isInDegrees(false);
            return geographic ? "it declares " + Quote.of(system) : null;
        }
        if (survey.cores == null || !LonLatShapes.isInRange(survey.cores)) {
            return null;
        }
        if (source != Source.TABLE) {
            return (source == Source.GEOJSON ? "it is GeoJSON" : "it has such columns") + ", and is within their range";
        }
        return survey.isLikePlaces(survey.cores) ? "its coordinates are close together and finely given" : null;
    }

    /**
     * What a list's coordinates show. It stops at the first shape that is out of range.
     *
     * @param cores the bounds of the shapes without their radii; null if there are none
     * @param fine how many more of the first shapes have four or more decimals than have fewer
     */
    record Survey(@Nullable Bounds cores, boolean hasRadius, boolean hasLongEdge, int fine) {
        static final Survey EMPTY = new Survey(null, false, false, 0);
        private static final int SAMPLE = 64;

        /** National grids, UTM and Web Mercator put nearly all land farther than this from their origins. */
        private static final double MIN_PROJECTED = 1e5;

        static Survey of(Scene scene) {
            Survey survey = EMPTY;
            for (int i = 0; i < scene.size(); i++) {
                if (!scene.isEmpty(i) && !survey.covers(scene, i)) {
                    survey = survey.and(of(scene, i));
                    if (!survey.isInDegrees(true)) {
                        break;
                    }
                }
            }
            return survey;
        }

        /** Whether a shape can add nothing, as nearly all of many points cannot. */
        private boolean covers(Scene scene, int i) {
            return i >= SAMPLE && scene.type(i) == ShapeType.POINT && cores != null && cores.contains(scene.bounds(i));
        }

        private static Survey of(Scene scene, int i) {
            Bounds bounds = scene.bounds(i);
            boolean plain = scene.type(i) == ShapeType.POINT || scene.type(i) == ShapeType.AABB;
            boolean round = !plain && scene.shape(i).radius() > 0;
            Bounds core = round ? scene.shape(i).vertices().bounds() : bounds;
            List<Shape> wide = core.width() > 180 ? scene.shape(i).placedParts() : List.of();
            int fine = i >= SAMPLE ? 0 : isFine(core.minX()) || isFine(core.minY()) ? 1 : -1;
            return new Survey(core, round, wide.stream().anyMatch(LonLatShapes::hasLongEdge), fine);
        }

        private static boolean isFine(double value) {
            return Math.abs(1000 * value - Math.rint(1000 * value)) > 1e-3;
        }

        Survey and(Survey other) {
            return new Survey(
                    cores == null ? other.cores : other.cores == null ? cores : cores.union(other.cores),
                    hasRadius || other.hasRadius,
                    hasLongEdge || other.hasLongEdge,
                    fine + other.fine);
        }

        boolean isProjected() {
            return cores != null && cores.magnitude() > MIN_PROJECTED;
        }

        boolean isInDegrees(boolean namedSo) {
            return cores != null && LonLatShapes.isInRange(cores) && (namedSo || fine > 0);
        }

        /** A plan or a picture starts near its origin, while the places of a region are far from 0°, for their spread. */
        boolean isLikePlaces(Bounds bounds) {
            return fine > 0
                    && bounds.magnitude() > 2
                    && 10 * Math.max(bounds.width(), bounds.height()) < bounds.magnitude();
        }
    }
}
