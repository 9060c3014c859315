paths:
  /v1/move:
    post:
      tags: [Queries]
      operationId: move
      summary: Move shapes until they hit something
      description: >-
        Sweeps each mover along its path, so that nothing is jumped over. It ends touching what stopped it, and glides
        over the seams of a tiled floor. With `character` it walks: on slopes, up steps and through one-way platforms.
        Movers do not see each other. `shapes` may be a file, with the rest in a part `request`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MoveRequest"}
            examples:
              move/land-and-slide.json: {summary: A player lands and slides up a ramp}
              move/fast-bullet.json: {summary: A fast bullet stops at a thin wall}
              move/character.json: {summary: "A character climbs a kerb and a hill, and takes a coin"}
          multipart/form-data:
            schema:
              type: object
              required: [shapes, request]
              properties:
                shapes: *shapes-file
                <<: *other-parts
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
      description: A shape with area, and where it wants to go. If the shape has a `group`, it ignores other groups.
      required: [shape, delta]
      properties:
        shape: *shape
        delta: {<<: *vector, description: The displacement that it attempts.}
        layers: *layers
        triggerLayers: {type: array, nullable: true, description: "Layers that do not block it; `crossed` lists the shapes in them that it enters.", items: {type: string}}
    CharacterSettings:
      type: object
      description: Makes every mover a character, which stands on ground and does not climb steeper surfaces.
      required: [up]
      properties:
        up: {<<: *vector, description: "The direction against gravity, of any length but 0."}
        maxSlopeDegrees: {<<: *size, maximum: 90, description: Ground is no steeper than this; 45 by default.}
        stepHeight: {<<: *size, description: The highest step that a walking mover climbs; 0 by default.}
        snapDistance: {<<: *size, description: How far a walking mover is pulled down to the ground; 0 by default.}
        oneWayLayers: {type: array, description: Layers that block only a mover that comes down onto them., items: {type: string}}
    MoveRequest:
      type: object
      description: A scene, and shapes to move through it.
      required: [shapes, moves]
      properties:
        shapes: *scene
        moves: {type: array, description: The moves., items: {$ref: "#/components/schemas/Move"}}
        character: {$ref: "#/components/schemas/CharacterSettings"}
    MoveHit:
      type: object
      description: A surface that a mover met.
      required: [index, fraction, point, normal]
      properties:
        <<: *hit
        part: {type: integer, description: "The part that was hit, if the shape is a compound."}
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
        truncated: {type: boolean, description: "True if the limit of 1,024 hits cut the slide short; else left out."}
        crossed: {type: array, description: "With `triggerLayers`: the triggers that it entered, in order.", items: {$ref: "#/components/schemas/MoveHit"}}
        grounded: {type: boolean, description: "With `character`: whether it ends on the ground."}
        groundNormal: {<<: *vector, description: "The ground's unit normal, if it is `grounded`."}
    MoveAnswer:
      type: object
      description: Where the movers end.
      required: [results]
      properties:
        results: {<<: *results, items: {$ref: "#/components/schemas/MoveResult"}}
        warnings: *warnings
