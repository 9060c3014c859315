package dev.hitbox.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.hprtree.HPRtree;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The yardsticks, served beside the real routes: endpoints that do nothing, and the service that a team would write in a day. */
@RestController
final class PlainController {
    record Box(String type, double x, double y, double width, double height) {}

    record Request(List<Box> shapes) {}

    record Overlap(int a, int b) {}

    record Answer(int count, List<Overlap> pairs) {}

    @PostMapping("/bench/empty")
    void empty() {}

    /** Takes a body and sends so many bytes back, without a look at either. */
    @PostMapping("/bench/wire")
    void wire(@RequestParam int answer, InputStream body, OutputStream out) throws IOException {
        body.transferTo(OutputStream.nullOutputStream());
        out.write(new byte[answer]);
    }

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
