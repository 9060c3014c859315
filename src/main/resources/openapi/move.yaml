paths:
  /v1/move:
    post:
      tags: [Queries]
      operationId: move
      summary: Move shapes until they hit something
      description: >-
        Sweeps each mover along its path, so that nothing is jumped over. It ends touching what stopped it, and glides
        over the seams of a tiled floor. Movers do not see each other.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/yAxis"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MoveRequest"}
            examples:
              move/land-and-slide.json: {summary: A player lands and slides up a ramp}
              move/fast-bullet.json: {summary: A fast bullet stops at a thin wall}
      responses:
        "200":
          description: One result a move.
          content:
            application/json: {schema: {$ref: "#/components/schemas/MoveAnswer"}}
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    Move:
      type: object
      description: A convex shape with area, and where it wants to go.
      required: [shape, delta]
      properties:
        shape: *shape
        delta: {<<: *vector, description: The displacement that it attempts.}
        layers: *layers
    MoveRequest:
      type: object
      description: A scene, and shapes to move through it.
      required: [shapes, moves]
      properties:
        shapes: *scene
        moves: {type: array, description: The moves., items: {$ref: "#/components/schemas/Move"}}
        response:
          type: string
          enum: [slide, stop]
          description: "After a hit, `slide` (the default) goes on along the surface, for at most 8 hits."
        tolerance: *tolerance
        ignoreUnknown: *ignore-unknown
    MoveHit:
      type: object
      description: A surface that stopped or turned a mover.
      required: [index, fraction, point, normal]
      properties:
        <<: *hit
        fraction: {<<: *size, maximum: 1, description: How much of the whole move was used up by then.}
        point: {<<: *vector, description: Where the two touched.}
        normal: {<<: *vector, description: A unit vector that faces the mover.}
    MoveResult:
      type: object
      description: The moved shape, and what happened on its way.
      required: [shape, delta, startedInside, stuck, hits]
      properties:
        shape: *shape
        delta: {<<: *vector, description: "How far it really went, with any push out of `startedInside`."}
        startedInside: {type: array, description: The positions of the shapes that it overlapped at the start., items: {type: integer}}
        stuck: {type: boolean, description: "Whether it stayed put, because no push within its own diameter frees it."}
        hits: {type: array, description: In the order met., items: {$ref: "#/components/schemas/MoveHit"}}
    MoveAnswer:
      type: object
      description: Where the movers end.
      required: [results]
      properties:
        results: {<<: *results, items: {$ref: "#/components/schemas/MoveResult"}}
        warnings: *warnings
