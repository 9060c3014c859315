package dev.hitbox.simulation.rigid;

import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Zone;
import dev.hitbox.simulation.rigid.constraint.Contacts;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import java.util.List;

/**
 * How a step is divided. A <em>tick</em> is the time for which one round of collision detection serves: four
 * <em>quarters</em>, or fewer if a body is deflected. A quarter has one <em>substep</em> or several, each with one
 * iteration of the solver. Shorter substeps make stiffer contacts.
 *
 * @param quarter its length
 * @param allowedSag the greatest {@link Contacts#sag} that the request's masses, sizes and gravity allow
 */
record Timing(int quartersPerStep, double quarter, double allowedSag) {
    static final int QUARTERS_PER_TICK = 4;

    /** In seconds: a sixtieth, with room for its rounding. */
    private static final double LONGEST_TICK = 0.018;

    private static final int MAX_TICKS_PER_STEP = 8;
    private static final int MAX_SUBSTEPS_PER_QUARTER = 16;

    /** Contacts are made stiff enough that the heaviest body, on a pile of so many, sinks in by this share of the size. */
    private static final double PILE = 10;

    private static final double MAX_SAG = 0.03;

    static Timing of(SimulationRequest request, List<BodyShape> shapes) {
        int ticks = (int) Math.min(MAX_TICKS_PER_STEP, Math.ceil(request.dt() / LONGEST_TICK));
        double quarter = request.dt() / (ticks * QUARTERS_PER_TICK);
        double load = maxAcceleration(request) * worstLoad(request.bodies(), shapes);
        return new Timing(ticks * QUARTERS_PER_TICK, quarter, MAX_SAG / load);
    }

    double tick() {
        return QUARTERS_PER_TICK * quarter;
    }

    /** Enough to keep within this sag too. */
    int substepsPerQuarter(double sag) {
        double needed = Math.ceil(Math.sqrt(Contacts.sag(quarter) / Math.min(sag, allowedSag)));
        return (int) Math.max(1, Math.min(MAX_SUBSTEPS_PER_QUARTER, needed));
    }

    private static double maxAcceleration(SimulationRequest request) {
        double strongest = request.gravity().length();
        for (Zone zone : request.zones()) {
            strongest = Math.max(
                    strongest, request.gravity().plus(zone.acceleration()).length());
        }
        return strongest;
    }

    /** The most that a dynamic body may have to bear, in its own masses per unit of its size. */
    private static double worstLoad(List<Body> bodies, List<BodyShape> shapes) {
        double heaviest = bodies.stream()
                .filter(body -> !body.rigidOrDefault().kinematic())
                .mapToDouble(Body::mass)
                .max()
                .orElse(0);
        double worst = 0;
        for (int i = 0; i < bodies.size(); i++) {
            if (!bodies.get(i).rigidOrDefault().kinematic()) {
                worst = Math.max(
                        worst,
                        (heaviest / bodies.get(i).mass() + PILE) / shapes.get(i).size());
            }
        }
        return worst;
    }
}
