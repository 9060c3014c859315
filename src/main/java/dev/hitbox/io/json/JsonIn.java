package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violations;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.option.ValueType;
import dev.hitbox.value.Names;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * A cursor over a JSON document that reads strictly typed values, and knows the pointer to each for its faults. Every
 * method starts at the first token of a value and ends at its last.
 */
public final class JsonIn {
    /** What an item of a list of names takes beside its text. */
    public static final int BYTES_PER_NAME = 256;

    static final Names<String> AXES = Names.of(List.of("x", "y"), List::of);

    private static final String NOT_TWO_NUMBERS = "Expected exactly two numbers, [x, y].";
    private static final int BYTES_PER_KEY = 176;

    /** Once as a string, and as UTF-8 in an array that is copied to grow. */
    private static final int BYTES_PER_KEY_CHARACTER = 8;

    private final JsonParser parser;
    private final Budget budget;
    private final Violations faults = new Violations();
    private final Set<String> freeKeys = new HashSet<>();

    JsonIn(JsonParser parser, Budget budget) {
        this.parser = parser;
        this.budget = budget;
    }

    public JsonParser parser() {
        return parser;
    }

    public Budget budget() {
        return budget;
    }

    public boolean isNull() {
        return parser.hasToken(JsonToken.VALUE_NULL);
    }

    public boolean isObject() {
        return parser.hasToken(JsonToken.START_OBJECT);
    }

    boolean isText() {
        return parser.hasToken(JsonToken.VALUE_STRING);
    }

    public boolean isList() {
        return parser.hasToken(JsonToken.START_ARRAY);
    }

    /** A number within the range of coordinates, which may be in quotes. */
    public double number() {
        return number(-Coordinates.MAX_MAGNITUDE, Coordinates.MAX_MAGNITUDE);
    }

    /** Both ends are allowed. */
    public double number(double least, double most) {
        JsonToken token = parser.currentToken();
        if (!token.isNumeric() && token != JsonToken.VALUE_STRING) {
            throw expected("a number");
        }
        try {
            double value = token.isNumeric() ? parser.getDoubleValue() : NumberText.parse(parser.getString());
            return NumberText.within(value, least, most);
        } catch (InvalidInputException e) {
            throw e.under(pointer());
        }
    }

    /** A length, a speed or the like: from 0 to the largest coordinate. */
    public double nonNegative() {
        return number(0, Coordinates.MAX_MAGNITUDE);
    }

    public int whole(int least) {
        return placed(number(), value -> NumberText.whole(value, least));
    }

    /** An option's value: a list if its type has that form, else as in a query string. */
    @SuppressWarnings("unchecked") // A Real is a type of doubles, and a ListOf of lists.
    <T> T value(ValueType<T> type) {
        if (type instanceof ValueType.Real real) {
            return (T) (Double) number(real.least(), real.most());
        }
        if (isList() && type instanceof ValueType.ListOf<?> list) {
            return (T) placed(list(BYTES_PER_NAME, this::name), list::of);
        }
        if (isList() && type instanceof ValueType.NamePairs<T> pairs) {
            String what = "two layers, such as [\"bullet\", \"enemy\"]";
            return pairs.ofPairs().apply(list(2 * BYTES_PER_NAME, () -> pair(what, this::name, Map::entry)));
        }
        if (isList() || isObject() || parser.getStringLength() == 0) {
            throw expected("one word or number");
        }
        return placed(parser.getString(), type::parse);
    }

    public boolean flag() {
        if (!parser.currentToken().isBoolean()) {
            throw expected("true or false");
        }
        return parser.getBooleanValue();
    }

    /** A string, or an integer as its digits. */
    public String text() {
        if (!parser.hasToken(JsonToken.VALUE_STRING) && !parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
            throw expected("a string");
        }
        return parser.getString();
    }

    /** A {@link #text} that is kept, and so reserved. */
    public String name() {
        String name = text();
        budget.reserve(Tags.bytes(name));
        return name;
    }

    /** {@code {"x": 1, "y": 2}} or {@code [1, 2]}. */
    public Vec vector() {
        return vector(key -> {
            throw fault(AXES.unknown(key, "key"));
        });
    }

    /** Keys other than x and y go to {@code unknown}, with the cursor at their value. */
    Vec vector(Consumer<String> unknown) {
        if (isList()) {
            var xy = new Vec(nextOfTwo(), nextOfTwo());
            if (parser.nextToken() != JsonToken.END_ARRAY) {
                throw fault(NOT_TWO_NUMBERS);
            }
            return xy;
        }
        requireObject("a vector such as {\"x\": 1, \"y\": 2} or [1, 2]");
        var x = JsonField.required("x", this::number);
        var y = JsonField.required("y", this::number);
        fields(unknown, x, y);
        return new Vec(x.get(), y.get());
    }

    private double nextOfTwo() {
        if (parser.nextToken() == JsonToken.END_ARRAY) {
            throw fault(NOT_TWO_NUMBERS);
        }
        return number();
    }

    /** A list of exactly two values. */
    public <T, P> P pair(String what, Supplier<T> reader, BiFunction<T, T, P> combine) {
        if (!isList()) {
            throw expected(what);
        }
        T first = parser.nextToken() == JsonToken.END_ARRAY ? null : reader.get();
        T second = first == null || parser.nextToken() == JsonToken.END_ARRAY ? null : reader.get();
        if (first == null || second == null || parser.nextToken() != JsonToken.END_ARRAY) {
            throw fault("Expected exactly " + what + ".");
        }
        return combine.apply(first, second);
    }

    /** Reads a list of things that each stand alone: a fault in one is noted, and the reading goes on. */
    public void each(Runnable reader) {
        elements(() -> recovering(reader));
    }

    /** Like {@link #each}, for things that take about so much heap. */
    public <T> List<T> list(int bytesEach, Supplier<T> reader) {
        var items = new ArrayList<T>();
        each(() -> {
            budget.reserve(bytesEach);
            items.add(reader.get());
        });
        return items;
    }

    /** Reads a list that is one value, and stops at the first fault. */
    public void elements(Runnable reader) {
        if (!isList()) {
            throw expected("a list");
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            budget.spend(8);
            reader.run();
        }
    }

    /** Reads an object with these keys and no others. */
    public void fields(JsonField<?>... fields) {
        Consumer<String> refuse = key -> {
            throw fault(JsonField.unknown(key, fields, List.of()));
        };
        fields(refuse, fields);
    }

    private void fields(Consumer<String> unknown, JsonField<?>... fields) {
        members(key -> {
            JsonField<?> field = JsonField.find(key, fields);
            if (field == null) {
                unknown.accept(key);
            } else {
                field.read(this);
            }
        });
        for (JsonField<?> field : fields) {
            field.requireGiven(this);
        }
    }

    /** Calls {@code reader} with each key of an object, and the cursor at its value. */
    public void members(Consumer<String> reader) {
        requireObject("an object");
        for (String key = nextKey(); key != null; key = nextKey()) {
            reader.accept(key);
        }
    }

    public void requireObject(String what) {
        if (!isObject()) {
            throw expected(what);
        }
    }

    /** Moves to the next member's value and returns its key, or null at the end of the object. */
    public @Nullable String nextKey() {
        String key = parser.nextName();
        if (key != null) {
            parser.nextToken();
        }
        return key;
    }

    /** Notes a fault in a value, and skips to that value's end. */
    public void recovering(Runnable reader) {
        InvalidInputException fault = attempt(reader);
        if (fault != null) {
            note(fault);
        }
    }

    /** Gives the fault in a value, if any, and skips to that value's end. For a value that may turn out not to matter. */
    public @Nullable InvalidInputException attempt(Runnable reader) {
        int depth = depthAfterValue();
        try {
            reader.run();
            return null;
        } catch (InvalidInputException e) {
            if (faults.isFull()) {
                throw e;
            }
            skipTo(depth);
            return e;
        }
    }

    /** Keeps faults for the end of the document, or throws them all once there are enough. */
    void note(InvalidInputException e) {
        e.violations().forEach(faults::add);
    }

    public void throwIfAnyFault() {
        faults.throwIfAny();
    }

    public void skip() {
        int depth = depthAfterValue();
        budget.spend(8);
        String key = parser.currentName();
        if (key != null) {
            reserveKey(key);
        }
        skipTo(depth);
    }

    /** Skips to the end of the enclosing value that ends at this {@link #depth}. */
    private void skipTo(int depth) {
        while (depth() > depth) {
            budget.spend(8);
            if (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                reserveKey(parser.currentName());
            }
        }
    }

    /** Jackson keeps every distinct key that it meets, so those that a caller chose freely are paid for. */
    void reserveKey(String key) {
        if (freeKeys.add(key)) {
            budget.reserve(BYTES_PER_KEY + (long) BYTES_PER_KEY_CHARACTER * key.length());
        }
    }

    int depth() {
        return parser.streamReadContext().getNestingDepth();
    }

    /** The {@link #depth} at which the value that starts here ends. */
    private int depthAfterValue() {
        return isList() || isObject() ? depth() - 1 : depth();
    }

    /** The pointer to the current value, in the caller's own spelling. */
    public String pointer() {
        return parser.streamReadContext().pathAsPointer().toString();
    }

    /** Runs a check whose faults are relative to the current value. */
    public <T> T placed(Supplier<T> check) {
        try {
            return check.get();
        } catch (InvalidInputException e) {
            throw e.under(pointer());
        }
    }

    /** The same for a check of what has been read. */
    public <V, T> T placed(V value, Function<V, T> check) {
        return placed(() -> check.apply(value));
    }

    /** A fault in one member of the current object. */
    public InvalidInputException fault(String key, String detail) {
        return InvalidInputException.at(pointer() + "/" + key, detail);
    }

    public InvalidInputException fault(String detail) {
        return InvalidInputException.at(pointer(), detail);
    }

    public InvalidInputException duplicate(String name) {
        return fault(name + " is given twice, under this or another spelling. Keep one.");
    }

    public InvalidInputException expected(String what) {
        JsonToken token = parser.currentToken();
        String found = token == null
                ? "nothing"
                : switch (token) {
                    case START_OBJECT -> "an object";
                    case START_ARRAY -> "a list";
                    case VALUE_STRING -> Quote.of(parser.getString());
                    default -> parser.getString();
                };
        return fault("Expected " + what + ", but found " + found + ".");
    }
}
