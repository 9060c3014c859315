package dev.hitbox.simulation.rigid;

import dev.hitbox.simulation.rigid.shape.BodyShape;

/**
 * Every tolerance and tuning constant of the rigid solver, with its unit and what changing it does. None is a length or
 * a speed: lengths are fractions of a body's {@linkplain BodyShape#sizeOf size} (of two bodies, the smaller's), and
 * speeds come from its gravity, so a scene behaves alike in any unit. Changing one changes callers' results.
 */
final class Tolerances {
    private Tolerances() {}

    // Time

    /** Seconds: a sixtieth, with room for its rounding. Longer ticks are cheaper, and make contacts softer. */
    static final double LONGEST_TICK = 0.018;

    /** Bounds the cost of a long step, whose ticks are then longer. */
    static final int MAX_TICKS_PER_STEP = 8;

    /** A tick has a multiple of the first number of substeps, up to the second. More are stiffer and slower. */
    static final int MIN_SUBSTEPS = 4;

    static final int MAX_SUBSTEPS = 64;

    /** A quick mechanism may have so many, while substeps times bodies stay under the second; and 16 in any case. */
    static final int MAX_WHIP_SUBSTEPS = 256;

    static final int WHIP_WORK = 4096;

    /** Sizes. Substeps are added until the heaviest body, on a pile of {@link #PILE} more, sinks in by no more. */
    static final double MAX_SAG = 0.03;

    static final double PILE = 10;

    /**
     * Sizes. By Greenhill's formula, a column of n boxes buckles when n³ times a contact's sag is about 1.6. It sways
     * for long near that limit, so substeps are added until the product is under this.
     */
    static final double STABLE_COLUMN = 0.5;

    /** Radians a substep, by which a joint's arm may swing. More costs fewer substeps, and keeps energy less well. */
    static final double MAX_SWING = 0.2;

    /** Radians a substep, of the phase of a spring or of a link that vibrates under tension. Near 1 it is unstable. */
    static final double MAX_PHASE = 0.5;

    // Collision detection

    /** Sizes. Pieces this near are flush, and have no seam. More hides real steps. */
    static final double SEAM = 1e-3;

    /** Fractions of {@link #SEAM} by which a neighbour must reach beyond a corner to hide it. */
    static final double SEAM_AT_CORNER = 0.01;

    /** Sizes. A contact that would replace a seam's, and is so much deeper, is another contact altogether. */
    static final double SEAM_EXTRA_DEPTH = 0.5;

    /** Sizes. Fixtures this near get a contact even if they are not closing. More costs idle contacts. */
    static final double MARGIN = 0.1;

    /** Sizes. A body this far off the path for which its contacts were found gets new ones. Must be under the margin. */
    static final double STRAY = 0.075;

    /** Radians. Contacts are linear in the angle, so a body that has turned this far gets new ones too. */
    static final double MAX_TURN = 0.2;

    /** Sizes. Fixtures this near touch, which ends the search for a time of impact. */
    static final double TOUCHING = 1e-3;

    /** Sizes by which that search strides past a graze or a seam, and the most steps that it takes. */
    static final double STRIDE = 0.25;

    static final int MAX_ADVANCES = 64;

    /** Sizes. Of two faces that separate equally to within this, the first is taken, so that ties do not flicker. */
    static final double FACE_BIAS = 1e-4;

    /** Sizes. Corners that overlap sideways by less slip past each other. */
    static final double GRAZE = 0.01;

    /** Radians from a face's normal, beyond which round ends are the closest features. */
    static final double OFF_FACE = 0.01;

    /** Sizes, and ticks at its velocity, of room in a fat box. They trade searches for pairs, and change no result. */
    static final double FAT_SIZES = 0.3;

    static final double FAT_TICKS = 3;

    /** The cosine from straight up, above which a one-way surface bears a body that is not falling. */
    static final double ONE_WAY_LEVEL = 0.5;

    /** Sizes. A body that is deeper in a one-way surface is passing through it. */
    static final double ONE_WAY_DEPTH = 0.05;

    /** Sizes that a body may sink into what it cannot move, before it is put back. */
    static final double MAX_DEPTH = 0.25;

    /** Multiples of that depth. A body that starts deeper was put there, or crushed, and its contacts free it. */
    static final double EMBEDDED = 1.5;

    /** Sizes. A body that neither moves nor is sunk in by this much cannot reach {@link #MAX_DEPTH}. */
    static final double HARMLESS = 0.1;

    // Soft constraints

    /** A contact's period as a spring, in substeps; half of it against what cannot move. Less is stiffer, and jitters. */
    static final double CONTACT_PERIOD = 8;

    static final double CONTACT_DAMPING_RATIO = 10;

    /** The same for the joints of a mechanism that is too large to solve directly. */
    static final double JOINT_PERIOD = 4;

    static final double JOINT_DAMPING_RATIO = 2;

    /** Sizes a second by which an overlap is undone at most. More throws piles apart. */
    static final double MAX_PUSH_RATE = 2;

    /** The fraction added to the diagonal of a contact's two rows, so that equal ones can be solved. */
    static final double CONTACT_PROXIMAL = 1e-7;

    // Direct solving

    /** The same for a whole system. It slows convergence for masses that differ by about its inverse. */
    static final double SYSTEM_PROXIMAL = 1e-10;

    /** The fraction of an impulse that the next substep starts from. Under 1, it lets locked-in stress decay. */
    static final double CARRIED_IMPULSE = 0.99;

    /** Multiplications that a factorisation may take: so many, and so many more for each row. More is slower. */
    static final long FACTOR_WORK = 300_000;

    static final long FACTOR_WORK_PER_ROW = 300;

    /** How many times that a mechanism with welds, limits or motors may take, since those give most when iterated. */
    static final double STIFF_FACTOR_WORK = 10;

    /** The same for an impact without joints, which else is iterated. */
    static final double BLOW_FACTOR_WORK = 0.05;

    /** The contacts that are solved directly with a mechanism. */
    static final int MECHANISM_CONTACTS = 64;

    /** Where masses differ by more, a contact whose load would pass {@link #MAX_SAG} is solved directly too. */
    static final double CRUSHING_MASS = 300;

    /** A joint's lengths a substep: the residual speed at which a direct solve, and Newton's method, end. */
    static final double SOLVED = 1e-11;

    static final double NEWTON_SOLVED = 1e-7;

    /** Times the kinetic energy of the linear solution. If Newton's has more, it is a false root near a dead centre. */
    static final double MAX_ARC_ENERGY = 1.1;

    /** A joint's lengths. A smaller error is undone by velocity, and a greater by moving the bodies, which adds none. */
    static final double JOINT_SLOP = 1e-4;

    /** The same in a closed loop, whose joints are elastic up to this stretch. */
    static final double LOOP_SLOP = 2e-2;

    /** Sizes. The same for a contact that is solved directly. */
    static final double CONTACT_SLOP = 2e-3;

    /** The fraction of a greater error that one substep undoes. */
    static final double CORRECTION = 0.2;

    /** The stiffness of a loop's joints, in its masses per square of a quarter tick. More pulls a taut bridge harder. */
    static final double LOOP_STIFFNESS = 3;

    /** Quarter ticks in which they recover from a stretch. Less makes a trampoline of a taut bridge. */
    static final double LOOP_RELAXATION = 8;

    /**
     * The most that a motor, a contact and a joint exert in a mechanism, in forces that would move all of it by its
     * length in a quarter tick. No free motion needs as much, and where they conflict they yield in this order.
     */
    static final double MAX_MOTOR = 1;

    static final double MAX_CONTACT = 1e3;
    static final double MAX_JOINT = 1e5;

    // Impacts

    /** Ticks of free fall. A contact that closes more slowly is settling: it does not bounce, and is no event. */
    static final double IMPACT_FALL = 2;

    /** The fraction of gravity that counts for this across it, except between faces that are {@link #FLUSH}. */
    static final double IMPACT_SIDEWAYS = 0.1;

    /** Sizes. Faces this near lie against each other, and a pile jostles them with all of its gravity. */
    static final double FLUSH = 0.01;

    /** Sizes a tick. A slower approach is the solver's noise, even without gravity. */
    static final double IMPACT_NOISE = 1e-7;

    /** Impacts of one contact in one substep, after which it bounces no more: that ends an inelastic collapse. */
    static final int MAX_BOUNCES = 16;

    /** The same, after which it is left to its soft constraint. */
    static final int MAX_IMPACTS = 64;

    /** The contacts that a blow passes through at once: at least, and at most for all of a substep's blows together. */
    static final int MIN_BLOW_CONTACTS = 6;

    static final int MAX_BLOW_CONTACTS = 256;

    /** The fraction of a blow that a pair must carry for an event of its own. */
    static final double BLOW_EVENT = 1e-3;

    /** The fraction of an impact's speed that its solution may leave. */
    static final double IMPACT_SOLVED = 1e-10;

    // Rest

    /** The fraction of a body's weight that may be left unbalanced at rest: that of a slope of 0.02 degrees. */
    static final double RESIDUAL = 4e-4;

    /** Coming to rest needs this fraction of what staying at rest allows, so that the next tick agrees. */
    static final double HYSTERESIS = 0.25;

    /** Sizes a tick: a movement that is no more than rounding, and one by which a position may still be corrected. */
    static final double ROUNDING = 1e-9;

    static final double CREEP = 1e-4;

    /**
     * The search for the forces in a structure gives up after so many sweeps, for each body across it, without a peak
     * of energy, and after the second number times as many in all. The structure then settles in time instead.
     */
    static final int STATIC_SWEEPS = 6;

    static final int STATIC_SWINGS = 12;

    /** Motion is dying out if a tick leaves less than this fraction of its energy. */
    static final double DECAY = 1 - 1e-6;
}
