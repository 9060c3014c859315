paths:
  /v1/pairs:
    post:
      tags: [Collisions]
      operationId: pairs
      summary: Find colliding pairs, or match two lists
      description: >-
        Every colliding pair among `shapes` or, with `against`, between the two lists. It can also match them one
        to one, or give a row for each shape. The body is JSON, a file in any format that `/v1/import` reads, or a form
        of files. With a file as the body, the options go in the query string.
      parameters:
        - name: format
          in: query
          description: The form of the answer, in place of the `Accept` header. JSON by default.
          schema: {type: string, enum: [json, csv, svg, arrow]}
        - $ref: "#/components/parameters/yAxis"
        - {name: cells, in: query, description: "For `svg`: also draw the broad phase's cells.", schema: {type: boolean}}
        - {name: broadPhase, in: query, description: How candidate pairs are found. All give the same answer., schema: {$ref: "#/components/schemas/BroadPhase"}}
        - {name: detail, in: query, description: "`contacts` adds each pair's contact, `count` leaves the list out, and `shapes` gives a row for each shape.", schema: {$ref: "#/components/schemas/Detail"}}
        - {name: touching, in: query, description: Whether shapes that only touch collide., schema: {$ref: "#/components/schemas/Touching"}}
        - {name: tolerance, in: query, description: The gap or depth up to which shapes touch., schema: {type: number, format: double}}
        - {name: clearance, in: query, description: "When above 0, report every pair that is nearer than this.", schema: {type: number, format: double}}
        - {name: minIou, in: query, description: Keep only pairs whose `iou` is at least this., schema: {type: number, format: double}}
        - {name: minArea, in: query, description: Keep only pairs that share at least this area., schema: {type: number, format: double}}
        - {name: match, in: query, description: "`greedy` matches `shapes` to `against` one to one, by score and `iou`.", schema: {$ref: "#/components/schemas/Match"}}
        - {name: fields, in: query, description: "The fields to give for each pair, written `area,iou`. Not with `detail`.", schema: {type: string}}
        - &layer-pairs-parameter
          name: layerPairs
          in: query
          description: "Only these layers meet, written `bullet:enemy,player:*`; or `same`, for each layer with itself."
          schema: {type: string}
        - *file-options
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PairsRequest"}
            examples:
              pairs/game-frame.json: {summary: "One frame of a game, with layers"}
              pairs/clearance.json: {summary: Furniture that stands too close}
              pairs/detections.json: {summary: Detections and true boxes that overlap enough}
              pairs/match.json: {summary: Match detections to true boxes one to one}
              pairs/parcels.json: {summary: "Overlapping parcels with their regions, less slivers"}
              pairs/outside.json: {summary: What lies outside a boundary}
          text/csv:
            schema: *table
            examples:
              pairs/boxes.csv: {summary: Boxes in a table}
          application/vnd.apache.arrow.stream:
            schema: {<<: *file, description: "An uncompressed Arrow IPC stream, with the columns of a CSV."}
          multipart/form-data:
            schema:
              type: object
              required: [shapes]
              properties:
                shapes: *shapes-file
                against: {<<: *file, description: A second file to test the first against.}
                <<: *other-parts
      responses:
        "200":
          description: The pairs, sorted by `a` and then `b`.
          content:
            application/json: {schema: {$ref: "#/components/schemas/PairsAnswer"}}
            text/csv:
              schema: {type: string, description: "The columns `a,b,idA,idB`, then the fields asked for; or those of `shapes`."}
            application/vnd.apache.arrow.stream:
              schema: {<<: *file, description: "An Arrow IPC stream with the CSV's columns, typed."}
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    BroadPhase:
      type: string
      enum: [quadtree, grid, bruteForce]
      description: How candidate pairs are found; `quadtree` by default. All give the same answer.
    Detail:
      type: string
      enum: [pairs, contacts, count, shapes]
      description: >-
        `contacts` adds the contact's fields to each pair, `count` leaves the list out, and `shapes` gives a row for each
        shape in its place. The default is `pairs`, or `contacts` with `clearance` or `minIou`.
    Match:
      type: string
      enum: [all, greedy]
      description: >-
        `all` by default. `greedy` matches `shapes` to `against` one to one, as COCO's evaluation does: by falling
        `score`, then position, each takes the free partner of highest `iou`, the later on a tie.
    PairField:
      type: string
      enum: [collides, relation, distance, depth, normal, pointA, pointB, area, iou, aInsideB, bInsideA, boundsOverlap,
        coverageA, coverageB, layerA, layerB, group, region]
      description: A field that `fields` can ask for.
    PairsRequest:
      type: object
      description: A scene to search for pairs.
      required: [shapes]
      properties:
        shapes: *scene
        against:
          <<: *scene
          nullable: true
          description: A second list. If given, even empty, only pairs between the two lists are found.
        broadPhase: {$ref: "#/components/schemas/BroadPhase"}
        detail: {$ref: "#/components/schemas/Detail"}
        clearance: {<<: *size, description: "When above 0, report every pair that is nearer than this."}
        minIou: {<<: *size, maximum: 1, description: Keep only pairs whose `iou` is at least this.}
        minArea: {<<: *size, description: Keep only pairs that share at least this area.}
        match: {$ref: "#/components/schemas/Match"}
        fields:
          type: array
          nullable: true
          description: >-
            Each pair has its positions and ids, these fields, and no others; nothing else is computed. Not with
            `detail`. With `match` it is `iou` by default.
          items: {$ref: "#/components/schemas/PairField"}
        layerPairs: *layer-pairs
        touching: *touching
        tolerance: *tolerance
        ignoreUnknown: *ignore-unknown
        invalid: *invalid
    Pair:
      type: object
      description: >-
        Two shapes that collide. The contact's fields come with `detail=contacts`, and any with `fields`. `region` is the
        shared area, as a polygon or a compound of polygons.
      required: [a, b]
      properties:
        a: {type: integer, description: A position in `shapes`.}
        b: {type: integer, description: "A position in `against` if that was given, else a later one in `shapes`."}
        <<: [*ids, *contact]
        coverageA: {<<: *size, description: The shared area over a's own; 0 if a has none.}
        coverageB: {<<: *size, description: The shared area over b's own; 0 if b has none.}
        layerA: {type: string, description: a's layer.}
        layerB: {type: string, description: b's layer.}
        group: {type: string, description: "The group of both, if they have one."}
        # Not in an allOf, for a description: openapi-typescript would drop its `type`.
        region: *shape
    ShapeSummary:
      type: object
      description: The pairs of one shape.
      required: [index, count, inside]
      properties:
        <<: *hit
        count: {type: integer, description: The number of pairs that it is in.}
        inside: {type: boolean, description: Whether it lies wholly in one of its partners.}
        cluster: {type: integer, description: "With one list, the lowest index among the shapes that pairs connect it to."}
        ignored: {type: boolean, description: "With `match` against COCO crowds, whether it is in `ignoredA`."}
    PairsStats:
      type: object
      description: What the search cost.
      required: [broadPhase, shapes, possiblePairs, boundsChecks, candidatePairs]
      properties:
        broadPhase: {$ref: "#/components/schemas/BroadPhase"}
        shapes: {type: integer, description: The shapes in the request.}
        possiblePairs: {<<: *count, description: The pairs that a double loop would test.}
        boundsChecks: {<<: *count, description: The box-against-box tests really made.}
        candidatePairs: {<<: *count, description: Those of the tests that passed.}
    PairsAnswer:
      type: object
      description: The pairs of a scene.
      required: [count, stats]
      properties:
        count: {<<: *count, description: The number of pairs.}
        pairs: {type: array, description: Each pair once. Left out with `detail=count` or `shapes`., items: {$ref: "#/components/schemas/Pair"}}
        shapes: {type: array, description: "With `detail=shapes`, one for each of `shapes`.", items: {$ref: "#/components/schemas/ShapeSummary"}}
        unmatchedA: {type: array, description: "With `match`, the positions in `shapes` that have no partner.", items: {type: integer}}
        unmatchedB: {type: array, description: "With `match`, the positions in `against` that have no partner.", items: {type: integer}}
        ignoredA: {type: array, description: "With `match` against COCO crowds, the positions in `shapes` that have no partner, but that a crowd of their category covers by `minIou`. They are not in `unmatchedA`, and crowds are in no list.", items: {type: integer}}
        stats: {$ref: "#/components/schemas/PairsStats"}
        warnings: *warnings
