paths:
  /v1/separate:
    post:
      tags: [Collisions]
      operationId: separate
      summary: Move shapes apart
      description: >-
        Moves shapes of any type, without rotating them, until none overlaps another or an obstacle. It keeps the sum of
        the squared moves small, and a shape that nothing pushes stays exactly where it is. None is pushed through a
        wall: each stays in the free region in which most of it starts. The body may also be a file of the shapes.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SeparateRequest"}
            examples:
              separate/labels.json: {summary: Spread out the labels of a map}
              separate/parts.json: {summary: Concave parts on a sheet}
          multipart/form-data:
            schema:
              type: object
              required: [shapes]
              properties:
                shapes: *shapes-file
                obstacles: {<<: *file, description: A file of shapes that do not move.}
                <<: *other-parts
      responses:
        "200":
          description: The shapes after their moves.
          content:
            application/json: {schema: {$ref: "#/components/schemas/SeparateAnswer"}}
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    SeparateRequest:
      type: object
      description: Shapes to move apart. Shapes of different groups may overlap.
      required: [shapes]
      properties:
        shapes: {<<: *scene, description: The shapes that may move.}
        obstacles: {<<: *scene, description: Shapes that do not move.}
        bounds: {allOf: [{$ref: "#/components/schemas/Bounds"}], description: The box that all shapes must lie in. They may touch it.}
    SeparateAnswer:
      type: object
      description: The shapes after their moves.
      required: [separated, remaining, shapes, deltas]
      properties:
        separated: {type: boolean, description: False if the search ended with some conflict left.}
        remaining: {<<: *count, description: The pairs still in conflict. A shape larger than `bounds` or out of its region counts as one.}
        shapes: {<<: *results, items: *shape}
        deltas: {type: array, description: Each shape's move., items: {$ref: "#/components/schemas/Vector"}}
        warnings: *warnings
