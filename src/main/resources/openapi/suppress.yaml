paths:
  /v1/suppress:
    post:
      tags: [Collisions]
      operationId: suppress
      summary: Drop duplicates by non-maximum suppression
      description: >-
        In order of descending `score`, a shape is kept unless its `iou` with one already kept is at least `minIou`.
        Groups and layers apply as in `/v1/pairs`. The body may also be a file of the shapes.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SuppressRequest"}
            examples:
              suppress/detections.json: {summary: The best of each cluster of detections}
          multipart/form-data:
            schema:
              type: object
              required: [shapes]
              properties:
                shapes: *shapes-file
                <<: *other-parts
      responses:
        "200":
          description: The shapes kept and those suppressed.
          content:
            application/json: {schema: {$ref: "#/components/schemas/SuppressAnswer"}}
            text/csv:
              schema: {type: string, description: "A row for each shape: `index,id,kept,by,iou`. The last two are empty for one that is kept."}
            application/vnd.apache.arrow.stream: *arrow
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    SuppressRequest:
      type: object
      description: Shapes among which some may be duplicates.
      required: [shapes]
      properties:
        shapes: *scene
    Suppressed:
      type: object
      description: A shape that is a duplicate.
      required: [index, by, iou]
      properties:
        index: {type: integer, description: Its position in `shapes`.}
        by: {type: integer, description: The first kept shape that it duplicates.}
        iou: {<<: *size, description: The intersection over union of the two.}
    SuppressAnswer:
      type: object
      description: Every shape is in one of the two lists.
      required: [kept, suppressed]
      properties:
        kept: {type: array, description: "Positions in `shapes`, ascending.", items: {type: integer}}
        suppressed: {type: array, description: By index., items: {$ref: "#/components/schemas/Suppressed"}}
        warnings: *warnings
