package dev.hitbox.geometry.shape;

/** A shape as callers send and receive it. */
public record TaggedShape(Shape shape, Tags tags) {
    public static TaggedShape of(Shape shape) {
        return new TaggedShape(shape, Tags.NONE);
    }

    public TaggedShape with(Shape other) {
        return new TaggedShape(other, tags);
    }

    /** An upper estimate of the heap that keeping this takes. */
    public long bytes() {
        return 144
                + tags.bytes()
                + 16L * shape.vertexCount()
                + 48L * shape.holes().size()
                + (shape instanceof Compound compound ? 128L * compound.parts().size() : 0);
    }
}
