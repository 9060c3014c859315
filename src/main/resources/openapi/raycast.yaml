paths:
  /v1/raycast:
    post:
      tags: [Queries]
      operationId: raycast
      summary: Cast rays
      description: >-
        What each ray hits. Grazing counts. A ray that starts inside a shape hits it at 0; one that starts on an outline
        does so unless it heads away.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RaycastRequest"}
            examples:
              raycast/line-of-sight.json: {summary: What a guard can see}
              raycast/piercing-shot.json: {summary: Everything along one ray}
          multipart/form-data:
            schema:
              type: object
              properties:
                shapes: *shapes-file
                <<: *other-parts
      responses:
        "200":
          description: One result a ray.
          content:
            application/json: {schema: {$ref: "#/components/schemas/RaycastAnswer"}}
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    Ray:
      type: object
      description: A half-line.
      required: [origin, direction]
      properties:
        origin: {<<: *vector, description: Where it starts.}
        direction: {<<: *vector, description: Of any length but 0.}
        maxDistance: *max-distance
        layers: *layers
        group: {type: string, description: It then sees only the shapes of this group and those without one.}
    RaycastRequest:
      type: object
      description: A scene, and rays to cast into it.
      required: [shapes, rays]
      properties:
        shapes: *scene
        rays: {type: array, description: The rays., items: {$ref: "#/components/schemas/Ray"}}
    RayHit:
      type: object
      description: Where a ray first meets a shape.
      required: [index, distance, point, normal, inside]
      properties:
        <<: *hit
        part: {type: integer, format: int32, minimum: 0, description: "Of a compound, the position in its parts of the one that is hit."}
        distance: {<<: *size, description: "From the origin, in your own units."}
        point: {<<: *vector, description: Where it hits.}
        normal: {<<: *vector, description: A unit vector that faces the ray; its reverse where the surface has no single normal.}
        inside: {type: boolean, description: Whether the ray starts inside the shape.}
    RayResult:
      type: object
      description: What one ray hits.
      required: [hits]
      properties:
        hits: {<<: *hits, items: {$ref: "#/components/schemas/RayHit"}}
    RaycastAnswer:
      type: object
      description: What the rays hit.
      required: [results]
      properties:
        results: {<<: *results, items: {$ref: "#/components/schemas/RayResult"}}
        warnings: *warnings
