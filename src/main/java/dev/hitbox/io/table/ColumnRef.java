package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.io.feature.TagRules;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A caller's choice of column for a role.
 *
 * @param column a name or, in a mapping of fields, also a position from 1
 * @param option the option that made the choice
 */
record ColumnRef(Role role, String column, String option) {
    private static final String COLUMNS = "columns";
    private static final Pattern POSITION = Pattern.compile("[0-9]{1,5}");

    /** From {@code x:bb_left,width:5}. A piece without a colon goes on with the name before it. */
    static List<ColumnRef> parse(String text) {
        var refs = new ArrayList<ColumnRef>();
        for (String entry : text.split(",(?=[^,:]*+:)", -1)) {
            String[] parts = entry.replaceFirst(",\\s*+$", "").split(":", 2);
            if (parts.length < 2 || parts[1].isBlank()) {
                throw InvalidInputException.of(Quote.of(entry) + " is not a field and its column. Write them as"
                        + " x:bb_left,y:bb_top, or by positions from 1 as x:3,y:4.");
            }
            Role role = Role.find(parts[0].strip());
            if (role == null) {
                throw InvalidInputException.of(Role.NAMES.unknown(parts[0].strip(), "field")
                        + " The field comes before the colon, and the column after it.");
            }
            var ref = new ColumnRef(role, parts[1].strip(), COLUMNS);
            refs.forEach(ref::requireNoClash);
            refs.add(ref);
        }
        return refs;
    }

    /** A group may come from several columns. */
    void requireNoClash(ColumnRef other) {
        if ((role.equals(other.role) && !role.equals(Role.GROUP)) || (role.fields() & other.role.fields()) != 0) {
            throw InvalidInputException.of(
                    other.describe() + " and " + describe() + ", which give the same field. Keep one.");
        }
    }

    boolean isPosition() {
        return option.equals(COLUMNS) && POSITION.matcher(column).matches();
    }

    /** Whether it asks for the groups that a file has by name, which this one lacks. */
    boolean isForGroupsAbsentFrom(Header header) {
        return role.equals(Role.GROUP) && Names.fold(column).equals(TagRules.GROUP) && header.find(column).length == 0;
    }

    /** One column or, for a group, as many as are listed. */
    int[] resolve(Header header) {
        if (role.equals(Role.GROUP) && column.contains(",") && header.find(column).length == 0) {
            return Stream.of(column.split(",", -1))
                    .flatMapToInt(name -> IntStream.of(new ColumnRef(role, name.strip(), option).resolve(header)))
                    .toArray();
        }
        if (isPosition()) {
            int position = Integer.parseInt(column);
            if (position < 1 || position > header.size()) {
                throw header.fault(
                        Header.ABSENT, describe() + ", but the positions run from 1 to " + header.size() + ".");
            }
            return new int[] {position - 1};
        }
        int[] found = header.find(column);
        if (found.length != 1) {
            String names = header.namedColumns() == 0
                    ? "The file has no header, so give a position, as in columns=" + role.label() + ":1."
                    : "The columns are " + Quote.all(header.texts()) + ".";
            throw header.fault(
                    Header.ABSENT,
                    describe() + ", but " + (found.length == 0 ? "no" : "more than one") + " column has that name. "
                            + names);
        }
        return found;
    }

    private String describe() {
        return option.equals(COLUMNS)
                ? "columns has " + Quote.of(role.label() + ":" + column)
                : option + " is " + Quote.of(column);
    }
}
