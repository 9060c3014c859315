package dev.hitbox.bench;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.hitbox.bench.Contender.Role;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.io.NumberInput;
import tools.jackson.core.json.JsonFactory;

/** What the libraries alone take to find a body's numbers and add them up, from memory. */
final class Floors {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .build();

    private Floors() {}

    static Contender json(byte[] body) {
        return new Contender("Jackson alone", Role.FLOOR, cutoff -> {
            double sum = 0;
            try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), body)) {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    sum += token.isNumeric() ? parser.getDoubleValue() : 0;
                }
            }
            return Double.valueOf(sum)::toString;
        });
    }

    static Contender csv(byte[] body) {
        return new Contender("FastCSV alone", Role.FLOOR, cutoff -> {
            var sum = new Sum();
            var text = new InputStreamReader(new ByteArrayInputStream(body), StandardCharsets.UTF_8);
            CsvReader.builder().build(sum, text).forEach(row -> {});
            return Double.valueOf(sum.total)::toString;
        });
    }

    private static final class Sum extends AbstractBaseCsvCallbackHandler<Sum> {
        private double total;

        @Override
        protected void handleField(int column, char[] chars, int offset, int length, boolean quoted) {
            total += getStartingLineNumber() == 1 ? 0 : NumberInput.parseDouble(chars, offset, length, true);
        }

        @Override
        protected Sum buildRecord() {
            return this;
        }
    }
}
