# The API's description. Requests are read as streams, so there are no classes to derive it from.
# An example's key is a file under examples/, whose content is filled in at start-up.
#
# Three habits keep generated clients right. Defaults are stated in words, since generators send a `default` or make its
# field required. A list whose absence differs from its being empty is `nullable`, or Java clients send it empty. And a
# route that also takes a form names its JSON body `<OperationId>Request`: openapi-generator imports a class of that
# name for the form, but does not write one.
openapi: 3.0.3
info:
  title: Hitbox
  version: "1"
  description: |
    Stateless 2D collision queries: do two shapes collide, which of many do, what does a ray or a moving shape hit, and
    how do bodies bounce. Open a route and press **Execute**; set `format` to `svg` to see the answer drawn. The
    [playground](../) does the same with shapes that you drag.

    - Coordinates are finite, at most 1e15 in size, and in your own units. Nothing depends on whether y points up or down.
    - The schemas show the spelling that answers use. Requests may also give a vector as `[x, y]`, a number in quotes,
      and names in any case. An unknown key is an error, and a null optional field is absent.
    - Any option that is one word or number may go in the query string instead of the body.
    - CSV and SVG answers carry their warnings in `Hitbox-Warning` headers.
    - Bodies may be gzipped. Every error is a problem document that says what to change.
servers:
  - url: /
security:
  - {}
  - apiKey: []
tags:
  - {name: Collisions, description: Which shapes collide and how deeply}
  - {name: Queries, description: Many independent questions about one scene}
  - {name: Simulation, description: Bodies that move and bounce}
  - {name: Files, description: Shapes from spreadsheets and level editors}

paths:
  /v1/overlap:
    post:
      tags: [Collisions]
      operationId: overlap
      summary: Test two shapes
      description: Whether two shapes collide, how far apart or how deep they are, and which way to push them apart.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/yAxis"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OverlapRequest"}
            examples:
              overlap/two-boxes.json: {summary: Two boxes that overlap}
              overlap/circle-and-turned-box.json: {summary: A circle in the corner of a turned box}
              overlap/peg-in-slot.json: {summary: A peg that fills a slot only touches it}
              overlap/near-miss.json: {summary: The gap between a capsule and a triangle}
      responses:
        "200":
          description: The contact.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OverlapAnswer"}}
            image/svg+xml: &picture {schema: {type: string, description: A picture of the request and its answer.}}
        <<: &problems
          "400": {$ref: "#/components/responses/Invalid"}
          "401": {$ref: "#/components/responses/Unauthorized"}
          "413": {$ref: "#/components/responses/TooLarge"}
          "422": {$ref: "#/components/responses/TooMuchWork"}
          "503": {$ref: "#/components/responses/Busy"}
          default: {$ref: "#/components/responses/Other"}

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

  /v1/pairs:
    post:
      tags: [Collisions]
      operationId: pairs
      summary: Find every colliding pair
      description: >-
        Every colliding pair among `shapes` or, with `against`, between the two lists. The shapes come as JSON, as a CSV
        body, or as files; with CSV and files the options go in the query string.
      parameters:
        - name: format
          in: query
          description: The form of the answer, in place of the `Accept` header. JSON by default.
          schema: {type: string, enum: [json, csv, svg]}
        - $ref: "#/components/parameters/yAxis"
        - {name: cells, in: query, description: "For `svg`: also draw the broad phase's cells.", schema: {type: boolean}}
        - {name: broadPhase, in: query, description: As in the body., schema: {$ref: "#/components/schemas/BroadPhase"}}
        - {name: detail, in: query, description: As in the body., schema: {$ref: "#/components/schemas/Detail"}}
        - {name: touching, in: query, description: As in the body., schema: {$ref: "#/components/schemas/Touching"}}
        - {name: tolerance, in: query, description: As in the body., schema: {type: number, format: double}}
        - {name: clearance, in: query, description: As in the body., schema: {type: number, format: double}}
        - {name: minIou, in: query, description: As in the body., schema: {type: number, format: double}}
        - name: layerPairs
          in: query
          description: "As in the body, written `bullet:enemy,player:*`."
          schema: {type: string}
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/idColumn"
        - $ref: "#/components/parameters/layerColumn"
        - $ref: "#/components/parameters/groupColumn"
        - $ref: "#/components/parameters/decimal"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PairsRequest"}
            examples:
              pairs/game-frame.json: {summary: "One frame of a game, with layers"}
              pairs/clearance.json: {summary: Furniture that stands too close}
              pairs/detections.json: {summary: Match detections to true boxes by IoU}
          text/csv:
            schema: &table {type: string, description: "One shape a row, under a header that names the columns."}
            examples:
              pairs/boxes.csv: {summary: Boxes in a table}
          multipart/form-data:
            schema:
              type: object
              required: [shapes]
              properties:
                shapes: {type: string, format: binary, description: A CSV or JSON file of shapes.}
                against: {type: string, format: binary, description: A second file to test the first against.}
      responses:
        "200":
          description: The pairs, sorted by `a` and then `b`.
          content:
            application/json: {schema: {$ref: "#/components/schemas/PairsAnswer"}}
            text/csv:
              schema: {type: string, description: "The columns `a,b,idA,idB`, then the contact's when asked for."}
            image/svg+xml: *picture
        <<: *problems

  /v1/raycast:
    post:
      tags: [Queries]
      operationId: raycast
      summary: Cast rays
      description: >-
        What each ray hits. Grazing counts. A ray that starts inside a shape hits it at 0; one that starts on an outline
        does so unless it heads away.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/yAxis"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RaycastRequest"}
            examples:
              raycast/line-of-sight.json: {summary: What a guard can see}
              raycast/piercing-shot.json: {summary: Everything along one ray}
      responses:
        "200":
          description: One result a ray.
          content:
            application/json: {schema: {$ref: "#/components/schemas/RaycastAnswer"}}
            image/svg+xml: *picture
        <<: *problems

  /v1/nearest:
    post:
      tags: [Queries]
      operationId: nearest
      summary: Find the nearest shapes
      description: The shapes nearest to each query's shape, measured between outlines.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/yAxis"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NearestRequest"}
            examples:
              nearest/robot-clearance.json: {summary: The three obstacles nearest to a robot}
      responses:
        "200":
          description: One result a query.
          content:
            application/json: {schema: {$ref: "#/components/schemas/NearestAnswer"}}
            image/svg+xml: *picture
        <<: *problems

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

  /v1/simulation/step:
    post:
      tags: [Simulation]
      operationId: step
      summary: Step a simulation
      description: >-
        Moves bodies and bounces them off each other, obstacles and walls. The answer's `bodies` is the whole state: send
        it back to go on, and N calls of one step give what one call of N steps does, bit for bit.
      parameters:
        - name: format
          in: query
          description: The form of the answer, in place of the `Accept` header. JSON by default; `svg` is an animation.
          schema: {type: string, enum: [json, ndjson, svg]}
        - $ref: "#/components/parameters/yAxis"
        - name: snapshots
          in: query
          description: "For `svg`: this many labelled stills, from the first step to the last, in place of the animation."
          schema: {type: integer, minimum: 2, maximum: 24}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SimulationRequest"}
            examples:
              simulation/bouncing-balls.json: {summary: Eight bouncing balls}
              simulation/pool-break.json: {summary: A pool break}
              simulation/bullet.json: {summary: A bullet that must not tunnel}
              simulation/sliding-box.json: {summary: A box slides over tiles}
              simulation/stack.json: {summary: A stack under gravity}
              simulation/pile.json: {summary: A pile that settles}
              simulation/gas.json: {summary: An elastic gas}
      responses:
        "200":
          description: The state after the last step.
          content:
            application/json: {schema: {$ref: "#/components/schemas/SimulationAnswer"}}
            application/x-ndjson:
              schema:
                type: string
                description: One `Frame` a line as it is computed, then the answer, or a `Problem` if it fails midway.
            image/svg+xml: *picture
        <<: *problems

  /v1/import:
    post:
      tags: [Files]
      operationId: importShapes
      summary: Turn a CSV file or a Tiled map into shapes
      description: >-
        The answer is valid input for every route that takes `shapes`. A map with external tilesets or templates needs
        the multipart form, with all of its files; they are matched by name.
      parameters:
        - {name: layers, in: query, description: "For a map: the layers to take, with commas between. All by default.", schema: {type: string}}
        - name: solidLayers
          in: query
          description: "For a map: the layers, with commas between, where a tile without collision shapes gives its rectangle."
          schema: {type: string}
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/idColumn"
        - $ref: "#/components/parameters/layerColumn"
        - $ref: "#/components/parameters/groupColumn"
        - $ref: "#/components/parameters/decimal"
      requestBody:
        required: true
        content:
          text/csv:
            schema: *table
            examples:
              import/furniture.csv: {summary: A floor plan}
          application/x-tiled-tmx:
            schema: {type: string, description: A Tiled map in TMX form.}
            examples:
              import/level.tmx: {summary: A platformer level}
          application/json:
            schema: {$ref: "#/components/schemas/ImportShapesRequest"}
            examples:
              import/objects.json: {summary: A map of objects}
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file:
                  type: array
                  description: A CSV file, or a Tiled map with its tilesets and templates.
                  items: {type: string, format: binary}
      responses:
        "200":
          description: The file's shapes.
          content:
            application/json: {schema: {$ref: "#/components/schemas/ImportAnswer"}}
        <<: *problems

components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: Needed only where the service is run with `hitbox.api-keys`.

  parameters:
    format:
      name: format
      in: query
      description: The form of the answer, in place of the `Accept` header. JSON by default; `svg` draws it.
      schema: {type: string, enum: [json, svg]}
    yAxis:
      name: yAxis
      in: query
      description: "For `svg`: the way that y grows. Down by default, as on a screen."
      schema: {type: string, enum: [down, up]}
    type:
      name: type
      in: query
      description: "For CSV: the type of every shape. By default a `type` column or the columns present decide."
      schema: {type: string, enum: [point, circle, aabb, obb, segment, capsule, polyline, polygon]}
    idColumn: {name: idColumn, in: query, description: "For CSV: the column to use as `id`.", schema: {type: string}}
    layerColumn: {name: layerColumn, in: query, description: "For CSV: the column to use as `layer`.", schema: {type: string}}
    groupColumn: {name: groupColumn, in: query, description: "For CSV: the column to use as `group`.", schema: {type: string}}
    decimal:
      name: decimal
      in: query
      description: "For CSV: the decimal mark, where the file's numbers leave it in doubt."
      schema: {type: string, enum: [point, comma]}

  responses:
    Invalid:
      description: Malformed or invalid; `errors` says where.
      content: &problem
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    Unauthorized: {description: API keys are configured and the request has none of them., content: *problem}
    TooLarge: {description: "The body, or a count in it, is past its limit.", content: *problem}
    TooMuchWork: {description: "The answer, the picture or the work would be past its limit.", content: *problem}
    Other: {description: "Any other error, such as a form of answer that the route does not give.", content: *problem}
    Busy:
      description: Busy now; try again.
      headers:
        Retry-After: {description: Seconds to wait., schema: {type: integer}}
      content: *problem

  schemas:
    Vector:
      type: object
      description: A position, a displacement or a direction.
      required: [x, y]
      properties:
        x: {<<: &number {type: number, format: double}, description: Along the x axis.}
        y: {<<: *number, description: Along the y axis.}

    Shape:
      description: One of eight types, told apart by `type`.
      oneOf:
        - $ref: "#/components/schemas/Point"
        - $ref: "#/components/schemas/Circle"
        - $ref: "#/components/schemas/Aabb"
        - $ref: "#/components/schemas/Obb"
        - $ref: "#/components/schemas/Segment"
        - $ref: "#/components/schemas/Capsule"
        - $ref: "#/components/schemas/Polyline"
        - $ref: "#/components/schemas/Polygon"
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
          group: {type: string, description: "In `/v1/pairs`, shapes meet only within one group, such as an image or a floor."}
          data: {description: "Any JSON, given back wherever the shape is."}
    Circle:
      type: object
      description: A disc.
      required: [type, x, y, radius]
      properties:
        type: {<<: *type, enum: [circle]}
        x: {<<: *number, description: The centre's x.}
        y: {<<: *number, description: The centre's y.}
        radius: {<<: &size {type: number, format: double, minimum: 0}, description: From the centre to the outline.}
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
        <<: [&range {
          minX: {<<: *number, description: The least x.},
          minY: {<<: *number, description: The least y.},
          maxX: {<<: *number, description: The greatest x.},
          maxY: {<<: *number, description: The greatest y.}}, *tags]
    Obb:
      type: object
      description: A box turned about its centre.
      required: [type, centerX, centerY, width, height, angleDegrees]
      properties:
        type: {<<: *type, enum: [obb]}
        centerX: {<<: *number, description: The centre's x.}
        centerY: {<<: *number, description: The centre's y.}
        width: {<<: *size, description: The size along x before turning.}
        height: {<<: *size, description: The size along y before turning.}
        angleDegrees: {<<: *number, description: Turns +x toward +y. Multiples of 90 are exact.}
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
      description: A convex or concave region, in either winding. It must have area and not cross itself.
      required: [type, points]
      properties:
        type: {<<: *type, enum: [polygon]}
        points: *vertices
        holes: {type: array, description: Rings that are cut out of it., items: *vertices}
        <<: *tags

    Touching:
      type: string
      enum: [auto, include, exclude]
      description: >-
        Whether shapes that only touch collide. Under `auto`, the default, they do when one is a point, segment or
        polyline and neither is a circle or capsule.
    Relation:
      type: string
      enum: [separate, touching, overlapping]
      description: Shapes touch when the gap between them, or how far one enters the other, is at most the tolerance.
    BroadPhase:
      type: string
      enum: [quadtree, grid, bruteForce]
      description: How candidate pairs are found; `quadtree` by default. All give the same answer.
    Detail:
      type: string
      enum: [pairs, contacts, count]
      description: >-
        `contacts` adds the contact's fields to each pair, and `count` leaves the list out. The default is `pairs`, or
        `contacts` with `clearance` or `minIou`.

    ShapePair:
      type: object
      description: Two shapes to compare.
      required: [a, b]
      properties: &two-shapes
        a: &shape {$ref: "#/components/schemas/Shape"}
        b: *shape
    OverlapRequest:
      type: object
      description: Two shapes, and the rules for comparing them.
      required: [a, b]
      properties:
        <<: *two-shapes
        touching: &touching {$ref: "#/components/schemas/Touching"}
        tolerance: &tolerance
          <<: *size
          description: >-
            The gap or depth up to which shapes touch. By default 1e-14 × their largest coordinate, which forgives
            rounding and nothing else.
        ignoreUnknown: &ignore-unknown
          type: boolean
          description: Drop unknown keys inside shapes, with a warning, rather than refuse them.
    Contact:
      type: object
      description: How two shapes stand to each other.
      required: &contact-fields [collides, relation, distance, depth, normal, pointA, pointB, area, iou, aInsideB, bInsideA, boundsOverlap]
      properties: &contact
        collides: {type: boolean, description: "True when overlapping and false when separate; else `touching` decides."}
        relation: {$ref: "#/components/schemas/Relation"}
        distance: {<<: *size, description: The gap; 0 unless separate.}
        depth: {<<: *size, description: The penetration; 0 unless overlapping.}
        normal:
          <<: &vector {allOf: [{$ref: "#/components/schemas/Vector"}]}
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
        warnings: &warnings
          type: array
          description: What was ignored or looks like a mistake. Left out when empty.
          items: {type: string}
    BatchRequest:
      type: object
      description: Pairs of shapes, and the rules for comparing them.
      required: [pairs]
      properties:
        pairs: {type: array, description: The pairs to test., items: {$ref: "#/components/schemas/ShapePair"}}
        touching: *touching
        tolerance: *tolerance
        ignoreUnknown: *ignore-unknown
    BatchAnswer:
      type: object
      description: The contacts of a batch.
      required: [results]
      properties:
        results: {<<: &results {type: array, description: In the request's order.}, items: {$ref: "#/components/schemas/Contact"}}
        warnings: *warnings

    PairsRequest:
      type: object
      description: A scene to search for pairs.
      required: [shapes]
      properties:
        shapes: &scene {type: array, description: The scene., items: *shape}
        against:
          <<: *scene
          nullable: true
          description: A second list. If given, even empty, only pairs between the two lists are found.
        broadPhase: {$ref: "#/components/schemas/BroadPhase"}
        detail: {$ref: "#/components/schemas/Detail"}
        clearance: {<<: *size, description: "When above 0, report every pair that is nearer than this."}
        minIou: {<<: *size, maximum: 1, description: Keep only pairs whose `iou` is at least this.}
        layerPairs: &layer-pairs
          type: array
          nullable: true
          description: Only these layers meet, in either order; `*` is any layer. By default all do.
          items: {type: array, minItems: 2, maxItems: 2, items: {type: string}}
        touching: *touching
        tolerance: *tolerance
        ignoreUnknown: *ignore-unknown
    Pair:
      type: object
      description: Two shapes that collide. The contact's fields come with `detail=contacts`.
      required: [a, b]
      properties:
        a: {type: integer, description: A position in `shapes`.}
        b: {type: integer, description: "A position in `against` if that was given, else a later one in `shapes`."}
        <<: [&ids {
          idA: {type: string, description: "a's id, if it has one."},
          idB: {type: string, description: "b's id, if it has one."}}, *contact]
    PairsStats:
      type: object
      description: What the search cost.
      required: [broadPhase, shapes, possiblePairs, boundsChecks, candidatePairs]
      properties:
        broadPhase: {$ref: "#/components/schemas/BroadPhase"}
        shapes: {type: integer, description: The shapes in the request.}
        possiblePairs: {<<: &count {type: integer, format: int64}, description: The pairs that a double loop would test.}
        boundsChecks: {<<: *count, description: The box-against-box tests really made.}
        candidatePairs: {<<: *count, description: Those of the tests that passed.}
    PairsAnswer:
      type: object
      description: The pairs of a scene.
      required: [count, stats]
      properties:
        count: {<<: *count, description: The number of pairs.}
        pairs: {type: array, description: Each pair once. Left out with `detail=count`., items: {$ref: "#/components/schemas/Pair"}}
        stats: {$ref: "#/components/schemas/PairsStats"}
        warnings: *warnings

    Ray:
      type: object
      description: A half-line.
      required: [origin, direction]
      properties:
        origin: {<<: *vector, description: Where it starts.}
        direction: {<<: *vector, description: Of any length but 0.}
        maxDistance: &max-distance {<<: *size, description: "How far to look, inclusive. Unlimited by default."}
        layers: &layers {type: array, description: The layers that it sees; all if absent or empty., items: {type: string}}
    RaycastRequest:
      type: object
      description: A scene, and rays to cast into it.
      required: [shapes, rays]
      properties:
        shapes: *scene
        rays: {type: array, description: The rays., items: {$ref: "#/components/schemas/Ray"}}
        all: {type: boolean, description: "Give the first hit on every shape, not only the first of all."}
        tolerance: *tolerance
        ignoreUnknown: *ignore-unknown
    RayHit:
      type: object
      description: Where a ray first meets a shape.
      required: [index, distance, point, normal, inside]
      properties:
        <<: &hit
          index: {type: integer, description: The shape's position in `shapes`.}
          id: {type: string, description: "The shape's id, if it has one."}
        distance: {<<: *size, description: "From the origin, in world units."}
        point: {<<: *vector, description: Where it hits.}
        normal: {<<: *vector, description: A unit vector that faces the ray; its reverse where the surface has no single normal.}
        inside: {type: boolean, description: Whether the ray starts inside the shape.}
    RayResult:
      type: object
      description: What one ray hits.
      required: [hits]
      properties:
        hits: {<<: &hits {type: array, description: "By distance, then index."}, items: {$ref: "#/components/schemas/RayHit"}}
    RaycastAnswer:
      type: object
      description: What the rays hit.
      required: [results]
      properties:
        results: {<<: *results, items: {$ref: "#/components/schemas/RayResult"}}
        warnings: *warnings

    NearestQuery:
      type: object
      description: A shape whose neighbours are wanted.
      required: [shape]
      properties:
        shape: *shape
        k: {type: integer, minimum: 1, description: How many to find; 1 by default.}
        maxDistance: *max-distance
        layers: *layers
    NearestRequest:
      type: object
      description: A scene, and shapes to measure from.
      required: [shapes, queries]
      properties:
        shapes: *scene
        queries: {type: array, description: The questions., items: {$ref: "#/components/schemas/NearestQuery"}}
        tolerance: *tolerance
        ignoreUnknown: *ignore-unknown
    NearestHit:
      type: object
      description: A neighbour.
      required: [index, distance, pointA, pointB]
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

    Body:
      type: object
      description: A convex shape with area that moves and does not turn.
      required: [shape]
      properties:
        shape: *shape
        velocity: {<<: *vector, description: In units per unit of time. At rest by default.}
        mass: {<<: *size, exclusiveMinimum: true, description: From 1e-50 to 1e50; 1 by default.}
        removed: {type: boolean, description: "True once it has entered a sink; it then meets nothing."}
    Bounds:
      type: object
      description: Four walls that keep the bodies in.
      required: [minX, minY, maxX, maxY]
      properties: *range
    SimulationRequest:
      type: object
      description: A world, and how long to run it.
      required: [bodies]
      properties:
        bodies: &bodies {type: array, description: "What moves, always in the request's order.", items: {$ref: "#/components/schemas/Body"}}
        obstacles: {<<: *scene, description: Immovable shapes of any type.}
        sinks: {<<: *scene, description: Shapes such as pockets. A body whose centre enters one is removed.}
        bounds: {$ref: "#/components/schemas/Bounds"}
        dt: {<<: *size, exclusiveMinimum: true, description: The time that a step takes; 0.05 by default.}
        steps: {type: integer, minimum: 0, description: How many steps to take; 1 by default.}
        gravity: {<<: *vector, description: "Added to each velocity, times `dt`, at the start of a step. None by default."}
        deceleration: {<<: *size, description: "Each speed then drops by this times `dt`, down to 0. None by default."}
        untilRest: {type: boolean, description: Stop early once a step ends with every velocity 0.}
        restitution: {<<: *size, maximum: 1, description: "From 0 for no bounce to 1, the default, for an elastic one."}
        solver:
          type: string
          enum: [discrete, textbook, continuous]
          description: >-
            `discrete`, the default, moves and then separates. `textbook` is the classic bouncing-balls step with its
            quirks. `continuous` resolves impacts at their exact times, so that nothing tunnels and piles settle.
        frameEvery: {type: integer, minimum: 1, description: "Also give `frames`, at step 0 and every so many steps."}
        events: {type: boolean, description: Also give `events`.}
        broadPhase: {$ref: "#/components/schemas/BroadPhase"}
        layerPairs: *layer-pairs
        ignoreUnknown: *ignore-unknown
    Frame:
      type: object
      description: The bodies at the end of a step.
      required: [step, time, bodies]
      properties:
        step: {type: integer, description: 0 is the start.}
        time: &time {<<: *size, description: Since this call's start.}
        bodies: *bodies
    Event:
      type: object
      description: A body meets something.
      required: [step, time, kind, a, b, point, normal, impulse]
      properties:
        step: {type: integer, description: Counted from 1.}
        time: *time
        kind: {type: string, enum: [body, obstacle, sink, wall], description: What `b` is.}
        a: {type: integer, description: A position in `bodies`.}
        b: {type: integer, description: "A position in the list that `kind` names. Walls are 0 to 3: minX, maxX, minY, maxY."}
        <<: *ids
        point: {<<: *vector, description: Where they met.}
        normal: {<<: *vector, description: "A unit vector from a to b; for a sink, the direction of travel."}
        impulse: {<<: *number, description: The size of the change in a's momentum.}
    SimulationStats:
      type: object
      description: Totals over the bodies.
      required: [collisions, kineticEnergy, momentum]
      properties:
        collisions: {<<: *count, description: The collisions during this call.}
        kineticEnergy: {<<: *size, description: At the end.}
        momentum: {<<: *vector, description: At the end.}
    SimulationAnswer:
      type: object
      description: The world after the last step.
      required: [steps, time, atRest, bodies, stats]
      properties:
        steps: {type: integer, description: The steps taken.}
        time: *time
        atRest: {type: boolean, description: Whether every velocity is 0.}
        bodies: *bodies
        stats: {$ref: "#/components/schemas/SimulationStats"}
        frames: {type: array, description: Given with `frameEvery`., items: {$ref: "#/components/schemas/Frame"}}
        events: {type: array, description: "Given with `events`, in the order they happen.", items: {$ref: "#/components/schemas/Event"}}
        warnings: *warnings

    ImportShapesRequest:
      type: object
      description: A Tiled map in JSON form, as Tiled saves it.
      additionalProperties: true
      properties:
        orientation: {type: string, description: Only `orthogonal` maps are read.}
    ImportAnswer:
      type: object
      description: The shapes of a file.
      required: [shapes]
      properties:
        shapes: {<<: *scene, description: "Other columns, or a Tiled object's name, class and properties, are in `data`."}
        warnings: *warnings

    Problem:
      type: object
      description: An error, as in RFC 9457.
      required: [status, title, detail]
      properties:
        status: {type: integer, description: The HTTP status.}
        title: {type: string, description: The kind of error.}
        detail: {type: string, description: What is wrong and what to change.}
        requestId: {type: string, description: Names this request in the service's log.}
        errors: {type: array, maxItems: 20, description: The faults of invalid input., items: {$ref: "#/components/schemas/Fault"}}
    Fault:
      type: object
      description: One thing wrong with the input.
      required: [detail]
      properties:
        pointer: {type: string, description: "A JSON Pointer into the request, such as `/shapes/3/radius`."}
        file: {type: string, description: The uploaded file that it is in.}
        line: {type: integer, description: Counted from 1.}
        column: {type: integer, description: "Counted from 1, in cells for CSV and otherwise in characters."}
        detail: {type: string, description: What to change.}
