paths:
  /v1/overlap:
    post:
      tags: [Collisions]
      operationId: overlap
      summary: Test two shapes
      description: Whether two shapes collide, how far apart or how deep they are, and which way to push them apart.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OverlapRequest"}
            examples:
              overlap/two-boxes.json: {summary: Two boxes that overlap}
              overlap/circle-and-turned-box.json: {summary: A circle in the corner of a rotated box}
              overlap/peg-in-slot.json: {summary: A peg that fills a slot only touches it}
              overlap/near-miss.json: {summary: The gap between a capsule and a triangle}
      responses:
        "200":
          description: The contact.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OverlapAnswer"}}
            image/svg+xml: *picture
        <<: *problems

  /v1/overlap/batch:
    post:
      tags: [Collisions]
      operationId: overlapBatch
      summary: Test many given pairs
      description: The contact of each pair, in the order sent.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BatchRequest"}
            examples:
              batch/touching-rules.json: {summary: Which touching shapes collide}
      responses:
        "200":
          description: One contact a pair.
          content:
            application/json: {schema: {$ref: "#/components/schemas/BatchAnswer"}}
        <<: *problems

components:
  schemas:
    Relation:
      type: string
      enum: [separate, touching, overlapping]
      description: Shapes touch when the gap between them, or how far one enters the other, is at most the tolerance.
    ShapePair:
      type: object
      description: Two shapes to compare.
      required: [a, b]
      properties: &two-shapes
        a: *shape
        b: *shape
    OverlapRequest:
      type: object
      description: Two shapes to compare.
      required: [a, b]
      properties:
        <<: *two-shapes
    Contact:
      type: object
      description: "Whether two shapes collide, and their distance or overlap."
      required: &contact-fields [collides, relation, distance, depth, normal, pointA, pointB, area, iou, aInsideB, bInsideA, boundsOverlap]
      properties: &contact
        collides: {type: boolean, description: "True when overlapping and false when separate; else `touching` decides. Shapes of different groups never collide."}
        relation: {$ref: "#/components/schemas/Relation"}
        distance: {<<: *size, description: The gap; 0 unless separate.}
        depth: {<<: *size, description: "How far b must move to be free of a, not the overlap's thickness; 0 unless overlapping."}
        normal:
          <<: *vector
          description: A unit vector from a to b. Moving b by `normal × depth` ends the overlap.
        pointA: {<<: *vector, description: On a's outline.}
        pointB: {<<: *vector, description: "On b's outline, at `pointA + normal × (distance − depth)`."}
        area: {<<: *size, description: The area that the two share.}
        iou: {<<: *size, description: Intersection over union; 0 if the union has no area.}
        aInsideB: {type: boolean, description: Whether no part of a lies outside b.}
        bInsideA: {type: boolean, description: Whether no part of b lies outside a.}
        boundsOverlap: {<<: *vector, description: How far the bounding boxes overlap on each axis; 0 or less if it separates them.}
    OverlapAnswer:
      type: object
      description: The contact of two shapes.
      required: *contact-fields
      properties:
        <<: *contact
        warnings: *warnings
    BatchRequest:
      type: object
      description: Pairs of shapes to compare.
      required: [pairs]
      properties:
        pairs: {type: array, description: The pairs to test., items: {$ref: "#/components/schemas/ShapePair"}}
    BatchAnswer:
      type: object
      description: The contacts of a batch.
      required: [results]
      properties:
        results: {<<: *results, items: {$ref: "#/components/schemas/Contact"}}
        warnings: *warnings
