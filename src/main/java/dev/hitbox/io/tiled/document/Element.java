package dev.hitbox.io.tiled.document;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Coordinates;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node of the document tree, in the vocabulary of TMX. {@link MeteredReader} reserves the memory of its text. */
public final class Element {
    /** The attribute that holds a property's value from a JSON file. No XML attribute can have a space in its name. */
    public static final String JSON_VALUE = "json value";

    private static final int BYTES = 320;
    private static final int BYTES_PER_ATTRIBUTE = 128;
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

    public String tag() {
        return tag;
    }

    public boolean is(String tag) {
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

    public StringBuilder text() {
        return text;
    }

    public List<Element> children() {
        budget.spend(children.size());
        return children;
    }

    public List<Element> children(String tag) {
        return children().stream().filter(child -> child.is(tag)).toList();
    }

    public @Nullable Element child(String tag) {
        for (Element child : children()) {
            if (child.is(tag)) {
                return child;
            }
        }
        return null;
    }

    /** The length of all the texts in this element and below it. */
    public long textLength() {
        return text.length()
                + attributes.values().stream().mapToLong(String::length).sum()
                + children().stream().mapToLong(Element::textLength).sum();
    }

    public boolean has(String name) {
        return attributes.containsKey(name);
    }

    /** The attribute, or "" if there is none. */
    public String string(String name) {
        return attributes.getOrDefault(name, "");
    }

    /** The attribute, or 0 if there is none. */
    public double number(String name) {
        return has(name) ? parseNumber(name, string(name)) : 0;
    }

    public double positive(String name) {
        if (number(name) <= 0) {
            throw invalid(tag + " needs a " + name + " above 0.");
        }
        return number(name);
    }

    public long integer(String name) {
        double value = number(name);
        if (value != Math.rint(value)) {
            throw invalid(name + " is " + Quote.of(string(name)) + " but must be a whole number.");
        }
        return (long) value;
    }

    /** A number in this element; {@code what} names it for the error. */
    public double parseNumber(String what, String text) {
        double value = toNumber(text);
        if (!Coordinates.inRange(value)) {
            throw invalid(what + " is " + Quote.of(text) + " but must be a number, at most 1e15 in size.");
        }
        return value;
    }

    /** NaN if the text is no number. BigDecimal's grammar is the plain one, without Java's 1f or 0x1p3. */
    public static double toNumber(String text) {
        try {
            return text.length() > MAX_NUMBER_LENGTH
                    ? Double.NaN
                    : Double.parseDouble(new BigDecimal(text.strip()).toString());
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    public InvalidInputException invalid(String detail) {
        return new InvalidInputException(
                new Violation(null, location.file(), location.line(), location.column(), detail));
    }
}
