package dev.hitbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** The programs that a user of JTS would write for the {@link SampleFiles}: from the bytes, and with no validation. */
final class JtsScripts {
    /** As Hitbox allows, so that an IoU of exactly the threshold passes. */
    private static final double ROUNDING = 1e-12;

    private JtsScripts() {}

    static PairAnswer meeting(byte[] wkt) {
        return pairs(wkt, a -> PreparedGeometryFactory.prepare(a)::intersects);
    }

    static PairAnswer withIou(byte[] wkt, double minIou) {
        return pairs(wkt, a -> {
            Predicate<Geometry> meets = PreparedGeometryFactory.prepare(a)::intersects;
            return meets.and(b -> reaches(
                    OverlayNGRobust.overlay(a, b, OverlayNG.INTERSECTION).getArea(),
                    a.getArea() + b.getArea(),
                    minIou));
        });
    }

    private static PairAnswer pairs(byte[] wkt, Function<Geometry, Predicate<Geometry>> partnersOf) {
        List<Geometry> shapes = rows(wkt).map(row -> geometry(row.getField(0))).toList();
        var tree = new HPRtree();
        for (int i = 0; i < shapes.size(); i++) {
            tree.insert(shapes.get(i).getEnvelopeInternal(), i);
        }
        var pairs = new PairList(Budget.standard());
        for (int i = 0; i < shapes.size(); i++) {
            int a = i;
            Predicate<Geometry> isPartner = partnersOf.apply(shapes.get(a));
            tree.query(shapes.get(a).getEnvelopeInternal(), item -> {
                if (item instanceof Integer b && a < b && isPartner.test(shapes.get(b))) {
                    pairs.add(Pair.of(a, b));
                }
            });
        }
        return new PairAnswer(pairs);
    }

    /** A double loop over each image's boxes, which for so few is quicker than an index. */
    static PairAnswer byImage(byte[] detections, double minIou) {
        var boxes = new ArrayList<Envelope>();
        var images = new HashMap<String, List<Integer>>();
        var pairs = new PairList(Budget.standard());
        rows(detections).forEach(row -> {
            Envelope box = envelope(row);
            List<Integer> earlier = images.computeIfAbsent(row.getField(0), image -> new ArrayList<>());
            for (int a : earlier) {
                Envelope other = boxes.get(a);
                if (other.intersects(box)
                        && reaches(other.intersection(box).getArea(), other.getArea() + box.getArea(), minIou)) {
                    pairs.add(Pair.of(a, boxes.size()));
                }
            }
            earlier.add(boxes.size());
            boxes.add(box);
        });
        return new PairAnswer(pairs);
    }

    private static boolean reaches(double shared, double total, double minIou) {
        return shared / (total - shared) >= minIou - ROUNDING;
    }

    private static Envelope envelope(CsvRecord row) {
        double x = Double.parseDouble(row.getField(1));
        double y = Double.parseDouble(row.getField(2));
        return new Envelope(x, x + Double.parseDouble(row.getField(3)), y, y + Double.parseDouble(row.getField(4)));
    }

    private static Geometry geometry(String wkt) {
        try {
            return new WKTReader().read(wkt);
        } catch (ParseException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** The records under the header. */
    static Stream<CsvRecord> rows(byte[] csv) {
        return CsvReader.builder().ofCsvRecord(new String(csv, UTF_8)).stream().skip(1);
    }
}
