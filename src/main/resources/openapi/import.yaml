paths:
  /v1/import:
    post:
      tags: [Files]
      operationId: importShapes
      summary: Turn a CSV file or a Tiled map into shapes
      description: >-
        The answer is valid input for every route that takes `shapes`. A map with external tilesets or templates needs
        the multipart form, with all of its files; they are matched by name.
      parameters:
        - *file-options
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
              import/isometric.tmx: {summary: An isometric wall}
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
  schemas:
    ImportShapesRequest:
      type: object
      description: A Tiled map in JSON form, as Tiled saves it.
      additionalProperties: true
      properties:
        orientation: {type: string, description: "`orthogonal`, `isometric`, `oblique`, `staggered` or `hexagonal`."}
    ImportAnswer:
      type: object
      description: The shapes of a file.
      required: [shapes]
      properties:
        shapes: {<<: *scene, description: "Other columns, or a Tiled object's name, class and properties, are in `data`."}
        warnings: *warnings
