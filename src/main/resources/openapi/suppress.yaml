paths:
  /v1/suppress:
    post:
      tags: [Collisions]
      operationId: suppress
      summary: Drop duplicates by non-maximum suppression
      description: >-
        By falling `score`, then position, a shape is kept unless its `iou` with one already kept is at least `minIou`.
        Groups and layers apply as in `/v1/pairs`.
      parameters:
        - name: format
          in: query
          description: The form of the answer, in place of the `Accept` header. JSON by default.
          schema: {type: string, enum: [json, svg]}
        - $ref: "#/components/parameters/yAxis"
        - {name: minIou, in: query, description: "The `iou` from which two shapes are duplicates. Required, here or in the body.", schema: {type: number, format: double}}
        - {name: tolerance, in: query, description: The gap or depth up to which shapes touch., schema: {type: number, format: double}}
        - *layer-pairs-parameter
        - *file-options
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
        minIou: {<<: *size, maximum: 1, description: "The `iou` from which two shapes are duplicates; at 0, any shared area. Required, here or in the query."}
        layerPairs: *layer-pairs
        tolerance: *tolerance
        ignoreUnknown: *ignore-unknown
        invalid: *invalid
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
