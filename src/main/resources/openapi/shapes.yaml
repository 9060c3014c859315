components:
  schemas:
    Vector:
      type: object
      description: A position, a displacement or a direction.
      required: [x, y]
      properties:
        x: {<<: *number, description: Along the x axis.}
        y: {<<: *number, description: Along the y axis.}
    Shape:
      description: One of nine types, told apart by `type`. A body from a simulation's answer is also accepted, as its shape at its current pose.
      oneOf:
        - $ref: "#/components/schemas/Point"
        - $ref: "#/components/schemas/Circle"
        - $ref: "#/components/schemas/Aabb"
        - $ref: "#/components/schemas/Obb"
        - $ref: "#/components/schemas/Segment"
        - $ref: "#/components/schemas/Capsule"
        - $ref: "#/components/schemas/Polyline"
        - $ref: "#/components/schemas/Polygon"
        - $ref: "#/components/schemas/Compound"
      discriminator:
        propertyName: type
        mapping:
          point: "#/components/schemas/Point"
          circle: "#/components/schemas/Circle"
          aabb: "#/components/schemas/Aabb"
          obb: "#/components/schemas/Obb"
          segment: "#/components/schemas/Segment"
          capsule: "#/components/schemas/Capsule"
          polyline: "#/components/schemas/Polyline"
          polygon: "#/components/schemas/Polygon"
          compound: "#/components/schemas/Compound"
    Point:
      type: object
      description: A single position.
      required: [type, x, y]
      properties:
        type: {<<: &type {type: string, description: The type of shape.}, enum: [point]}
        x: {<<: *number, description: The position's x.}
        y: {<<: *number, description: The position's y.}
        <<: &tags
          id: {type: string, description: Your name for the shape. It need not be unique.}
          layer: {type: string, description: "For `layerPairs` and `layers`; `default` if absent."}
          group: {type: string, description: "Such as an image or a floor. Shapes of different groups never collide. One without a group can collide with all, except on pairs and suppress, where such shapes form a group of their own."}
          score: {<<: *number, description: "Ranks the shape for `match` and `/v1/suppress`, highest first."}
          data: {description: "Any JSON, given back wherever the shape is."}
    Circle:
      type: object
      description: A disc.
      required: [type, x, y, radius]
      properties:
        type: {<<: *type, enum: [circle]}
        x: {<<: *number, description: The centre's x.}
        y: {<<: *number, description: The centre's y.}
        radius: {<<: *size, description: From the centre to the outline.}
        <<: *tags
    Aabb:
      type: object
      description: >-
        An axis-aligned box. Give either `x`, `y`, `width` and `height`, as answers do, or `minX`, `minY`, `maxX` and
        `maxY`.
      required: [type]
      properties:
        type: {<<: *type, enum: [aabb]}
        x: {<<: *number, description: A corner's x.}
        y: {<<: *number, description: That corner's y.}
        width: {<<: *number, description: The size along x; a negative one extends the other way.}
        height: {<<: *number, description: The size along y; a negative one extends the other way.}
        <<: [*range, *tags]
    Obb:
      type: object
      description: A box rotated about its centre.
      required: [type, centerX, centerY, width, height, angleDegrees]
      properties:
        type: {<<: *type, enum: [obb]}
        centerX: {<<: *number, description: The centre's x.}
        centerY: {<<: *number, description: The centre's y.}
        width: {<<: *size, description: The size along x before rotation.}
        height: {<<: *size, description: The size along y before rotation.}
        angleDegrees: {<<: *number, description: Rotates +x toward +y. Multiples of 90 are exact.}
        <<: *tags
    Segment:
      type: object
      description: A straight line between two ends, which may coincide.
      required: [type, x1, y1, x2, y2]
      properties:
        type: {<<: *type, enum: [segment]}
        <<: [&ends {
          x1: {<<: *number, description: The first end's x.},
          y1: {<<: *number, description: The first end's y.},
          x2: {<<: *number, description: The second end's x.},
          y2: {<<: *number, description: The second end's y.}}, *tags]
    Capsule:
      type: object
      description: Everything within a radius of a segment.
      required: [type, x1, y1, x2, y2, radius]
      properties:
        type: {<<: *type, enum: [capsule]}
        radius: {<<: *size, description: From the segment to the outline.}
        <<: [*ends, *tags]
    Polyline:
      type: object
      description: An open chain of segments.
      required: [type, points]
      properties:
        type: {<<: *type, enum: [polyline]}
        points: &vertices
          type: array
          description: The vertices in order, each `[x, y]`.
          items: {type: array, minItems: 2, maxItems: 2, items: *number}
        <<: *tags
    Polygon:
      type: object
      description: >-
        A convex or concave region, in either winding. Its outline may touch or retrace itself; for one that crosses
        itself or has no area, see `invalid`.
      required: [type, points]
      properties:
        type: {<<: *type, enum: [polygon]}
        points: *vertices
        holes: {type: array, description: Rings that are cut out of it., items: *vertices}
        <<: *tags
    Compound:
      type: object
      description: The union of some parts, which is one shape everywhere. Without parts it is empty, and collides with nothing.
      required: [type, parts]
      properties:
        type: {<<: *type, enum: [compound]}
        parts: {type: array, description: "Shapes of any other type. They may touch, overlap or lie apart.", items: *shape}
        x: {<<: *number, description: "Moves the parts along x, once they are rotated; 0 by default."}
        y: {<<: *number, description: Likewise along y.}
        angleDegrees: {<<: *number, description: "Rotates the parts about the origin, +x toward +y; 0 by default."}
        <<: *tags
    Bounds:
      type: object
      description: A box that bodies or shapes must stay in.
      required: [minX, minY, maxX, maxY]
      properties: *range
