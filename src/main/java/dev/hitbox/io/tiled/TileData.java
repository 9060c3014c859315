package dev.hitbox.io.tiled;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.text.GzipStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.zip.InflaterInputStream;

/** Streaming decoder for the gids of a tile layer or chunk, in any of Tiled's encodings. */
final class TileData {
    interface Visitor {
        void visit(long column, long row, int gid);
    }

    /** zstd allocates its window outside the heap. 16 MB holds a layer of 2048 × 2048 at any level of compression. */
    private static final int ZSTD_WINDOW_BITS = 24;

    private final Element content;
    private final Budget budget;
    private final Visitor visitor;
    private final long left;
    private final long top;
    private final long width;
    private final long height;
    private long count;

    private TileData(Element area, Element content, Budget budget, Visitor visitor) {
        this.content = content;
        this.budget = budget;
        this.visitor = visitor;
        left = area.integer("x");
        top = area.integer("y");
        width = area.integer("width");
        height = area.integer("height");
    }

    /** Visits the cells that are not empty, row by row in each chunk. */
    static void forEach(Element layer, boolean infinite, Budget budget, Visitor visitor) {
        Element data = layer.child("data");
        if (data == null) {
            return;
        }
        List<Element> chunks = data.children("chunk");
        for (Element chunk : chunks) {
            new TileData(chunk, chunk, budget, visitor).read(data);
        }
        if (chunks.isEmpty() && !(infinite && data.text().chars().allMatch(Character::isWhitespace))) {
            new TileData(layer, data, budget, visitor).read(data);
        }
    }

    private void read(Element data) {
        if (data.word("encoding", List.of("csv", "base64")).equals("base64")) {
            readBase64(data.word("compression", List.of("gzip", "zlib", "zstd")));
        } else {
            readCsv(content.text());
        }
        if (count != (double) width * height) {
            throw wrongCount(Long.toString(count));
        }
    }

    private void readCsv(CharSequence text) {
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            if (at == text.length() || text.charAt(at) == ',' || text.charAt(at) <= ' ') {
                if (at > start) {
                    acceptGid(Gid.of(number(text, start, at), content));
                }
                start = at + 1;
            }
        }
    }

    private long number(CharSequence text, int from, int to) {
        try {
            return Long.parseLong(text, from, to, 10);
        } catch (NumberFormatException e) {
            // Tools that keep every JSON number as a double write 1.0.
            String word = text.subSequence(from, to).toString();
            double value = Element.toNumber(word);
            if (value != Math.rint(value)) {
                throw content.invalid("The tile data holds " + Quote.of(word) + ", which is no tile's number.");
            }
            return (long) value;
        }
    }

    private void readBase64(String compression) {
        budget.spend(1024);
        var block = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
        try (InputStream bytes = decompress(new ByteArrayInputStream(base64()), compression)) {
            for (int length; (length = bytes.readNBytes(block.array(), block.arrayOffset(), block.capacity())) > 0; ) {
                if (length % Integer.BYTES != 0) {
                    throw content.invalid(
                            "The tile data ends in the middle of a tile. Check its compression attribute.");
                }
                budget.countBodyBytes(compression.isEmpty() ? 0 : length);
                for (int at = 0; at < length; at += Integer.BYTES) {
                    acceptGid(block.getInt(at));
                }
            }
        } catch (IOException e) {
            throw damaged(compression);
        }
    }

    private byte[] base64() {
        try {
            return Base64.getDecoder().decode(content.text().toString().replaceAll("\\s++", ""));
        } catch (IllegalArgumentException e) {
            throw damaged("base64");
        }
    }

    private InputStream decompress(InputStream compressed, String compression) throws IOException {
        return switch (compression) {
            case "gzip" -> new GzipStream(compressed);
            case "zlib" -> new InflaterInputStream(compressed);
            case "zstd" ->
                new ZstdInputStreamNoFinalizer(compressed, RecyclingBufferPool.INSTANCE).setLongMax(ZSTD_WINDOW_BITS);
            default -> compressed;
        };
    }

    private void acceptGid(int gid) {
        budget.spend(4);
        if (width <= 0 || count >= (double) width * height) {
            throw wrongCount("more");
        }
        if (Gid.tile(gid) != 0) {
            visitor.visit(left + count % width, top + count / width, gid);
        }
        count++;
    }

    private InvalidInputException wrongCount(String found) {
        return content.invalid("The tile data should have " + width + " × " + height + " tiles but has " + found
                + ". Save the map again from Tiled.");
    }

    private InvalidInputException damaged(String format) {
        return content.invalid("The tile data is not valid " + format + ". Save the map again from Tiled.");
    }

    /** A global tile id: 32 bits, of which the top four say how the tile is flipped or turned. */
    static final class Gid {
        private static final int HORIZONTAL = 0x80000000;
        private static final int VERTICAL = 0x40000000;
        private static final int DIAGONAL = 0x20000000;
        private static final int ROTATED_120 = 0x10000000;
        private static final int TILE = 0x0FFFFFFF;

        private Gid() {}

        /** Gids are unsigned, but some tools write the same bits as a negative number. */
        static int of(long value, Element place) {
            if (value < Integer.MIN_VALUE || value > 0xFFFFFFFFL) {
                throw place.invalid("The gid " + value + " does not fit 32 bits. Save the map again from Tiled.");
            }
            return (int) value;
        }

        /** 0 for an empty cell. */
        static int tile(int gid) {
            return gid & TILE;
        }

        /** On a hexagonal map the diagonal flag means a turn by 60 degrees, and a further flag one by 120. */
        static int hexagonalDegrees(int gid) {
            return ((gid & DIAGONAL) == 0 ? 0 : 60) + ((gid & ROTATED_120) == 0 ? 0 : 120);
        }

        static int withoutDiagonalFlip(int gid) {
            return gid & ~DIAGONAL;
        }

        /** The size that a box has after the flips. */
        static Vec flipped(int gid, Vec size) {
            return (gid & DIAGONAL) == 0 ? size : new Vec(size.y(), size.x());
        }

        /** The flips of a box that extends from (0, 0), and does so afterwards. The diagonal one comes first. */
        static Affine flips(int gid, Vec size) {
            Vec after = flipped(gid, size);
            var mirror = new Vec((gid & HORIZONTAL) == 0 ? 1 : -1, (gid & VERTICAL) == 0 ? 1 : -1);
            return new Affine(flipped(gid, Vec.X), flipped(gid, new Vec(0, 1)), Vec.ZERO)
                    .then(Affine.scaling(mirror))
                    .translated(new Vec(mirror.x() < 0 ? after.x() : 0, mirror.y() < 0 ? after.y() : 0));
        }
    }
}
