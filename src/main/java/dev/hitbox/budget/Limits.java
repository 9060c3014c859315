package dev.hitbox.budget;

import java.time.Duration;

/**
 * The most that one request may ask for.
 *
 * @param bodyBytes bytes of body, counted after every layer of decompression
 * @param shapes shapes in all of a request's lists together
 * @param vertices vertices of one shape, holes included
 * @param nesting levels of JSON or XML
 * @param steps simulation steps
 * @param answerItems pairs, hits, events or frame vertices in an answer
 * @param work time spent on a request, not counting the wait for its body
 */
public record Limits(
        long bodyBytes, int shapes, int vertices, int nesting, int steps, long answerItems, Duration work) {
    public static final Limits DEFAULT =
            new Limits(256L << 20, 2_000_000, 200_000, 32, 1_000_000, 10_000_000, Duration.ofSeconds(30));
}
