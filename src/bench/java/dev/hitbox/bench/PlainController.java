package dev.hitbox.bench;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The yardsticks, served beside the real routes: an empty endpoint, and the service that a team would write in a day. */
@RestController
final class PlainController {
    record Box(String type, double x, double y, double width, double height) {}

    record Request(List<Box> shapes) {}

    record Overlap(int a, int b) {}

    record Answer(int count, List<Overlap> pairs) {}

    @PostMapping("/bench/empty")
    void empty() {}

    @PostMapping("/bench/pairs")
    Answer pairs(@RequestBody Request request) {
        List<Envelope> boxes = request.shapes().stream()
                .map(box -> new Envelope(box.x, box.x + box.width, box.y, box.y + box.height))
                .toList();
        var tree = new HPRtree();
        for (int i = 0; i < boxes.size(); i++) {
            tree.insert(boxes.get(i), i);
        }
        var pairs = new ArrayList<Overlap>();
        for (int i = 0; i < boxes.size(); i++) {
            int a = i;
            tree.query(boxes.get(a), b -> {
                if (a < (Integer) b) {
                    pairs.add(new Overlap(a, (Integer) b));
                }
            });
        }
        return new Answer(pairs.size(), pairs);
    }
}
