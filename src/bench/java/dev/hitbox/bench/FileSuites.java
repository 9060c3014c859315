package dev.hitbox.bench;

import dev.hitbox.bench.Contender.Role;
import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Whole requests on the {@link SampleFiles}, beside {@link JtsScripts} that start from the same bytes in memory. */
final class FileSuites {
    private static final String BYTES = "application/octet-stream";
    private static final String MEETING = "touching=include&tolerance=0";
    private static final String BY_IMAGE = "groupColumn=image&minIou=0.3&fields=iou";
    private static final int WARM_UP_REQUESTS = 15;

    private FileSuites() {}

    static Suite besideJts() {
        return new Suite(
                "files",
                "Hitbox is sent the file over loopback, and answers in CSV. JTS runs in the caller's own thread.",
                List.of(
                        row(
                                "9,000 outlines that meet",
                                MEETING,
                                () -> SampleFiles.outlines(9_000),
                                JtsScripts::meeting),
                        row(
                                "9,000 outlines with IoU",
                                "minIou=0.01&fields=iou",
                                () -> SampleFiles.outlines(9_000),
                                file -> JtsScripts.withIou(file, 0.01)),
                        row("900 districts that meet", MEETING, () -> SampleFiles.districts(30), JtsScripts::meeting),
                        row(
                                "200,000 boxes by image with IoU",
                                BY_IMAGE,
                                () -> SampleFiles.detections(200_000),
                                file -> JtsScripts.byImage(file, 0.3)),
                        new Suite.Row("the same as Arrow, JTS from CSV", FileSuites::arrowByImage)));
    }

    static Suite arrow() {
        return new Suite(
                "arrow",
                "Hitbox is sent Arrow over loopback, and answers in CSV. JTS is given the boxes in memory.",
                List.of(new Suite.Row("uniform 100,000", FileSuites::arrowContenders)));
    }

    private static Suite.Row row(String name, String options, Supplier<byte[]> file, Function<byte[], PairAnswer> jts) {
        return new Suite.Row(name, () -> {
            byte[] bytes = file.get();
            return List.of(hitbox(options, bytes), new Contender("JTS", Role.PEER, cutoff -> jts.apply(bytes)));
        });
    }

    private static List<Contender> arrowByImage() {
        byte[] csv = SampleFiles.detections(200_000);
        return List.of(
                hitbox(BY_IMAGE, SampleFiles.arrow(csv)),
                new Contender("JTS", Role.PEER, cutoff -> JtsScripts.byImage(csv, 0.3)));
    }

    private static List<Contender> arrowContenders() {
        Boxes boxes = Scenes.USUAL.get(0).ofSize().apply(100_000);
        var contenders = new ArrayList<>(List.of(hitbox(MEETING, SampleFiles.arrow(boxes))));
        contenders.addAll(JtsPairs.contenders(boxes));
        return contenders;
    }

    private static Contender hitbox(String options, byte[] file) {
        String route = "/v1/pairs?format=csv&" + options;
        IntStream.range(0, WARM_UP_REQUESTS).forEach(i -> Server.post(route, BYTES, file));
        return new Contender("Hitbox", Role.SUBJECT, cutoff -> {
            byte[] answer = Server.post(route, BYTES, file);
            return () -> digest(answer);
        });
    }

    private static String digest(byte[] csv) {
        var pairs = new PairList(Budget.standard());
        JtsScripts.rows(csv)
                .forEach(row ->
                        pairs.add(Pair.of(Integer.parseInt(row.getField(0)), Integer.parseInt(row.getField(1)))));
        return new PairAnswer(pairs).digest();
    }
}
