package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.request.WarmStart.ContactForces;
import dev.hitbox.simulation.request.WarmStart.JointForces;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A body's warm start: {@code {checksum, contacts: [[piece, other, first, second, friction, rolling?], …], joints: [[joint,
 * force, …], …]}}. The checksum is text, because many parsers would round a number of 64 bits.
 */
final class WarmStartJson {
    private static final Pattern CHECKSUM = Pattern.compile("[0-9a-f]{16}");
    private static final int CONTACT_NUMBERS = 5;
    private static final int MAX_NUMBERS = 8;
    private static final int BYTES_PER_CONTACT = 56;
    private static final int BYTES_PER_JOINT = 320;

    private WarmStartJson() {}

    static WarmStart read(JsonIn in) {
        var checksum = JsonField.required("checksum", () -> checksum(in));
        var contacts = JsonField.optional("contacts", () -> in.list(BYTES_PER_CONTACT, () -> contact(in)));
        var joints = JsonField.optional("joints", () -> in.list(BYTES_PER_JOINT, () -> joint(in)));
        in.fields(checksum, contacts, joints);
        return new WarmStart(checksum.get(), contacts.orElse(List.of()), joints.orElse(List.of()));
    }

    private static long checksum(JsonIn in) {
        String text = in.text();
        require(CHECKSUM.matcher(text).matches(), in);
        return HexFormat.fromHexDigitsToLong(text);
    }

    private static ContactForces contact(JsonIn in) {
        List<Double> row = numbers(in);
        require(row.size() == CONTACT_NUMBERS || row.size() == CONTACT_NUMBERS + 1, in);
        double rolling = row.size() > CONTACT_NUMBERS ? row.get(CONTACT_NUMBERS) : 0;
        return new ContactForces(
                index(row.get(0), in), index(row.get(1), in), row.get(2), row.get(3), row.get(4), rolling);
    }

    private static JointForces joint(JsonIn in) {
        List<Double> row = numbers(in);
        require(!row.isEmpty(), in);
        return new JointForces(index(row.get(0), in), row.subList(1, row.size()));
    }

    /** Forces are in proportion to masses, and so may pass the range of coordinates. */
    private static List<Double> numbers(JsonIn in) {
        var row = new ArrayList<Double>(MAX_NUMBERS);
        in.elements(() -> {
            require(row.size() < MAX_NUMBERS, in);
            row.add(in.number(-Double.MAX_VALUE, Double.MAX_VALUE));
        });
        return row;
    }

    private static int index(double value, JsonIn in) {
        require(value >= 0 && value == (int) value, in);
        return (int) value;
    }

    private static void require(boolean wellFormed, JsonIn in) {
        if (!wellFormed) {
            throw in.fault(
                    "This is not part of a warmStart that an answer gave. Send it back unchanged, or leave it out.");
        }
    }

    static void write(JsonOut out, WarmStart warmStart) {
        out.object("warmStart", () -> {
            out.text("checksum", HexFormat.of().toHexDigits(warmStart.checksum()));
            if (!warmStart.contacts().isEmpty()) {
                out.list("contacts", warmStart.contacts(), contact -> write(out, contact));
            }
            if (!warmStart.joints().isEmpty()) {
                out.list("joints", warmStart.joints(), joint -> row(out, joint.joint(), joint.rows()));
            }
        });
    }

    private static void write(JsonOut out, ContactForces contact) {
        List<Double> all = List.of(
                (double) contact.other(), contact.first(), contact.second(), contact.friction(), contact.rolling());
        row(out, contact.piece(), contact.rolling() == 0 ? all.subList(0, all.size() - 1) : all);
    }

    private static void row(JsonOut out, int first, List<Double> rest) {
        out.generator().writeStartArray();
        out.number(first);
        rest.forEach(out::number);
        out.generator().writeEndArray();
    }
}
