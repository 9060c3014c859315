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
              pairs/parcels.json: {summary: "Overlapping parcels with their regions, without slivers"}
              pairs/outside.json: {summary: What lies outside a boundary}
          text/csv:
            schema: *table
            examples:
              pairs/boxes.csv: {summary: Boxes in a table}
          application/vnd.apache.arrow.stream:
            schema: {<<: *file, description: "An Arrow IPC stream or Feather file, with the columns of a CSV."}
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
            application/vnd.apache.arrow.stream: *arrow
            application/geo+json: *geojson
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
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
    Pair:
      type: object
      description: >-
        Two shapes that collide. The contact's fields come with `detail=contacts`, and any with `fields`. `region` is the
        shared area, as a polygon or a compound of polygons. Each `a.NAME` and `b.NAME` of `fields` is one more member
        of that name, with the type that it has in the input, and is left out where the shape has no value.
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
        ignored: {type: boolean, description: "With `match` against crowds, whether it is in `ignoredA`."}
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
        ignoredA: {type: array, description: "With `match` against crowds (`iscrowd`), the positions in `shapes` that have no partner, but that a crowd of their category covers by `minIou`. They are not in `unmatchedA`, and crowds are in no list.", items: {type: integer}}
        stats: {$ref: "#/components/schemas/PairsStats"}
        warnings: *warnings
