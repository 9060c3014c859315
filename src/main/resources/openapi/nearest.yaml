paths:
  /v1/nearest:
    post:
      tags: [Queries]
      operationId: nearest
      summary: Find the nearest shapes
      description: The shapes nearest to each query's shape, measured between outlines.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NearestRequest"}
            examples:
              nearest/robot-clearance.json: {summary: The three obstacles nearest to a robot}
          multipart/form-data:
            schema:
              type: object
              properties:
                shapes: *shapes-file
                queries: {<<: *file, description: "A file of shapes whose neighbours are wanted. The options `k` and `maxDistance` apply to each."}
                <<: *other-parts
      responses:
        "200":
          description: One result a query.
          content:
            application/json: {schema: {$ref: "#/components/schemas/NearestAnswer"}}
            text/csv:
              schema: {type: string, description: "A row for each hit: `a,b,idA,idB`, where `a` is the query, then the fields."}
            application/vnd.apache.arrow.stream: *arrow
            application/geo+json: *geojson
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    NearestQuery:
      type: object
      description: A shape whose neighbours are wanted.
      required: [shape]
      properties:
        shape: *shape
        k: {type: integer, minimum: 1, description: "How many to find; the request's `k` by default."}
        maxDistance: {<<: *max-distance, description: "How far to look; the request's `maxDistance` by default."}
        layers: *layers
    NearestRequest:
      type: object
      description: A scene, and shapes to measure from.
      required: [shapes, queries]
      properties:
        shapes: *scene
        queries: {type: array, description: The questions., items: {$ref: "#/components/schemas/NearestQuery"}}
    NearestHit:
      type: object
      description: >-
        A neighbour. With `fields`, it has those members of a `Pair` in place of `distance`, `pointA` and `pointB`.
      required: [index]
      properties:
        <<: *hit
        distance: {<<: *size, description: The gap; 0 if the two touch or overlap.}
        pointA: {<<: *vector, description: On the query's shape.}
        pointB: {<<: *vector, description: On the neighbour.}
    NearestResult:
      type: object
      description: One query's neighbours.
      required: [hits]
      properties:
        hits: {<<: *hits, items: {$ref: "#/components/schemas/NearestHit"}}
    NearestAnswer:
      type: object
      description: The queries' neighbours.
      required: [results]
      properties:
        results: {<<: *results, items: {$ref: "#/components/schemas/NearestResult"}}
        warnings: *warnings
