paths:
  /v1/paths:
    post:
      tags: [Queries]
      operationId: paths
      summary: Find conflicts along timed paths
      description: >-
        Every stretch of time in which a mover is nearer than `clearance` to another mover or to an obstacle. Time is
        not sampled, so the briefest conflict is found. `movers` may be a table and `obstacles` a file,
        with the rest in a part `request`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PathsRequest"}
            examples:
              paths/warehouse.json: {summary: Three vehicles in a warehouse}
              paths/sword.json: {summary: A sword swings through a running goblin}
          text/csv:
            schema:
              type: string
              description: >-
                The `movers`, with a row for each waypoint: `id`, `time`, `x`, `y` and perhaps `angleDegrees`. Give their
                `radius`, or their `width` and `height`, as columns or as options.
            examples:
              paths/tracks.csv: {summary: Two robots meet head on}
          multipart/form-data:
            schema:
              type: object
              properties:
                obstacles: *shapes-file
                movers: {<<: *file, description: "A CSV or Arrow table with a row for each waypoint: `id`, `time`, `x`, `y` and perhaps `angleDegrees`."}
                <<: *other-parts
      responses:
        "200":
          description: The conflicts.
          content:
            application/json: {schema: {$ref: "#/components/schemas/PathsAnswer"}}
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    Waypoint:
      type: object
      description: A mover's pose at a time. Its shape is rotated about the origin, then moved by `x y`.
      required: [time, x, y]
      properties:
        time: {<<: *number, description: Later than that of the waypoint before.}
        x: {<<: *number, description: Where the shape's origin is.}
        y: {<<: *number, description: Where the shape's origin is.}
        angleDegrees: {<<: *number, description: "From +x toward +y; 0 by default. `turns` says whether it wraps."}
    Mover:
      type: object
      description: Any shape, on a path. If the shape has a `group`, it ignores other groups.
      required: [shape, path]
      properties:
        shape: *shape
        path:
          type: array
          minItems: 1
          description: Position and angle change linearly between waypoints.
          items: {$ref: "#/components/schemas/Waypoint"}
        idle: {type: string, enum: [absent, parked], description: "This mover's own `idle`, in place of the request's."}
    PathsRequest:
      type: object
      description: A schedule to check.
      required: [movers]
      properties:
        movers: {type: array, description: What moves., items: {$ref: "#/components/schemas/Mover"}}
        obstacles: {<<: *scene, description: What never moves.}
    Conflict:
      type: object
      description: A whole interval of time in which two shapes are too near.
      required: [a, kind, b, start, end, point]
      properties:
        a: {type: integer, description: A position in `movers`.}
        kind: {type: string, enum: [mover, obstacle], description: What b is.}
        b: {type: integer, description: "A later position in `movers`, or one in `obstacles`."}
        <<: *ids
        start: {<<: *number, description: When it begins.}
        end: {<<: *number, description: "When it ends. It equals `start` where shapes without area cross."}
        point: {<<: *vector, description: "On a, at `start`."}
    PathsAnswer:
      type: object
      description: The conflicts of a schedule.
      required: [conflicts]
      properties:
        conflicts:
          type: array
          description: "By `a`, then movers before obstacles, then `b`, then `start`."
          items: {$ref: "#/components/schemas/Conflict"}
        warnings: *warnings
