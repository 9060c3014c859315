paths:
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
        - {name: broadPhase, in: query, description: How candidate pairs are found. All give the same answer., schema: {$ref: "#/components/schemas/BroadPhase"}}
        - {name: detail, in: query, description: What to tell of each pair., schema: {$ref: "#/components/schemas/Detail"}}
        - {name: touching, in: query, description: Whether shapes that only touch collide., schema: {$ref: "#/components/schemas/Touching"}}
        - {name: tolerance, in: query, description: The gap or depth up to which shapes touch., schema: {type: number, format: double}}
        - {name: clearance, in: query, description: "When above 0, report every pair that is nearer than this.", schema: {type: number, format: double}}
        - {name: minIou, in: query, description: Keep only pairs whose `iou` is at least this., schema: {type: number, format: double}}
        - name: layerPairs
          in: query
          description: "Only these layers meet, written `bullet:enemy,player:*`."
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
              pairs/detections.json: {summary: Match detections to true boxes by IoU}
          text/csv:
            schema: *table
            examples:
              pairs/boxes.csv: {summary: Boxes in a table}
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
              schema: {type: string, description: "The columns `a,b,idA,idB`, then the contact's when asked for."}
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
      enum: [pairs, contacts, count]
      description: >-
        `contacts` adds the contact's fields to each pair, and `count` leaves the list out. The default is `pairs`, or
        `contacts` with `clearance` or `minIou`.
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
        layerPairs: *layer-pairs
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
        <<: [*ids, *contact]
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
        pairs: {type: array, description: Each pair once. Left out with `detail=count`., items: {$ref: "#/components/schemas/Pair"}}
        stats: {$ref: "#/components/schemas/PairsStats"}
        warnings: *warnings
