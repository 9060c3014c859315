package dev.hitbox.io.svg.canvas;

/** The direction in which y grows on the page. */
public enum YAxis {
    DOWN,
    UP
}
