package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.InputFile;
import java.io.Reader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.CloseShieldReader;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** A node of the document tree, in the vocabulary of TMX. {@link #metered} reserves the memory of its text. */
final class Element {
    /** The attribute that holds a property's value from a JSON file. No XML attribute can have a space in its name. */
    static final String JSON_VALUE = "json value";

    private static final int BYTES = 320;
    private static final int BYTES_PER_ATTRIBUTE = 128;

    /** Two in a parser's buffer, which doubles as it grows, and as much again in the element that keeps it. */
    private static final int BYTES_PER_CHARACTER = 8;

    private static final int MAX_NUMBER_LENGTH = 100;

    private final Violation location;
    private final Budget budget;
    private final Map<String, String> attributes = new HashMap<>();
    private final List<Element> children = new ArrayList<>();
    private final StringBuilder text = new StringBuilder(0);
    private String tag;

    Element(String tag, @Nullable String file, int line, int column, Budget budget) {
        this.tag = tag;
        this.location = new Violation(null, file, Math.max(line, 0), Math.max(column, 0), "");
        this.budget = budget;
        budget.reserve(BYTES);
    }

    String tag() {
        return tag;
    }

    boolean is(String tag) {
        return this.tag.equals(tag);
    }

    void setTag(String tag) {
        this.tag = tag;
    }

    Element set(String name, String value) {
        budget.reserve(BYTES_PER_ATTRIBUTE);
        attributes.put(name, value);
        return this;
    }

    Element add(Element child) {
        children.add(child);
        return child;
    }

    /** The first child with this tag, which is added if there is none. */
    Element childOrAdd(String tag) {
        Element child = child(tag);
        return child != null
                ? child
                : add(new Element(tag, location.file(), location.line(), location.column(), budget));
    }

    StringBuilder text() {
        return text;
    }

    List<Element> children() {
        budget.spend(children.size());
        return children;
    }

    List<Element> children(String tag) {
        return children().stream().filter(child -> child.is(tag)).toList();
    }

    @Nullable
    Element child(String tag) {
        return children().stream().filter(child -> child.is(tag)).findFirst().orElse(null);
    }

    /** The length of all the texts in this element and below it. */
    long textLength() {
        return text.length()
                + attributes.values().stream().mapToLong(String::length).sum()
                + children().stream().mapToLong(Element::textLength).sum();
    }

    boolean has(String name) {
        return attributes.containsKey(name);
    }

    /** The attribute, or "" if there is none. */
    String string(String name) {
        return attributes.getOrDefault(name, "");
    }

    /** An attribute that is one of some words, or "" if there is none. */
    String word(String name, List<String> words) {
        String word = string(name);
        if (!word.isEmpty() && !words.contains(word)) {
            throw invalid(name + " is " + Quote.of(word) + " but must be one of " + String.join(", ", words) + ".");
        }
        return word;
    }

    /** Two attributes, each 0 if there is none. */
    Vec vector(String x, String y) {
        return new Vec(number(x), number(y));
    }

    /** Two attributes that must be above 0. */
    Vec size(String width, String height) {
        return new Vec(positive(width), positive(height));
    }

    /** The attribute, or 0 if there is none. */
    double number(String name) {
        return has(name) ? parseNumber(name, string(name)) : 0;
    }

    double positive(String name) {
        if (number(name) <= 0) {
            throw invalid(tag + " needs a " + name + " above 0.");
        }
        return number(name);
    }

    long integer(String name) {
        double value = number(name);
        if (value != Math.rint(value)) {
            throw invalid(name + " is " + Quote.of(string(name)) + " but must be a whole number.");
        }
        return (long) value;
    }

    /** A number in this element; {@code what} names it for the error. */
    double parseNumber(String what, String text) {
        double value = toNumber(text);
        if (!Coordinates.inRange(value)) {
            throw invalid(what + " is " + Quote.of(text) + " but must be a number, at most 1e15 in size.");
        }
        return value;
    }

    /** NaN if the text is no number. BigDecimal's grammar is the plain one, without Java's 1f or 0x1p3. */
    static double toNumber(String text) {
        try {
            return text.length() > MAX_NUMBER_LENGTH
                    ? Double.NaN
                    : Double.parseDouble(new BigDecimal(text.strip()).toString());
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    InvalidInputException invalid(String detail) {
        return new InvalidInputException(
                new Violation(null, location.file(), location.line(), location.column(), detail));
    }

    /** A file's text, for which memory is reserved as it is read, before a parser can buffer it into a huge token. */
    static Reader metered(InputFile file, Budget budget) {
        return new ProxyReader(CloseShieldReader.wrap(file.reader())) {
            @Override
            protected void afterRead(int count) {
                budget.reserve((long) BYTES_PER_CHARACTER * Math.max(count, 0));
            }
        };
    }
}
