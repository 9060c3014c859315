package dev.hitbox.simulation;

import java.util.List;

/** The bodies after so many steps, in the request's order. */
public record Frame(int step, double time, List<Body> bodies) {}
