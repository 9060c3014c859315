paths:
  /v1/import:
    post:
      tags: [Files]
      operationId: importShapes
      summary: Turn CSV, WKT, Arrow, GeoJSON, COCO, YOLO or a Tiled map into shapes
      description: >-
        Shows how a file is read; the other routes take the same files directly. The answer is valid input for every
        route that takes `shapes`. A map with external tilesets or templates needs all of its files, in a zip or in
        the multipart form; they are matched by name. YOLO labels need `columns=yolo`.
      requestBody:
        required: true
        content:
          text/csv:
            schema: *table
            examples:
              import/furniture.csv: {summary: A floor plan}
              import/buildings.csv: {summary: Outlines as WKT}
          application/geo+json:
            schema: {type: string, description: "A GeoJSON collection, feature or geometry, or one feature on each line."}
            examples:
              import/parcels.geojson: {summary: Parcels}
          application/vnd.apache.arrow.stream:
            schema: {<<: *file, description: "An Arrow IPC stream or Feather file, with the columns of a CSV."}
          application/x-tiled-tmx:
            schema: {type: string, description: A Tiled map in TMX form.}
            examples:
              import/level.tmx: {summary: A platformer level}
              import/isometric.tmx: {summary: An isometric wall}
          application/json:
            schema: {$ref: "#/components/schemas/ImportShapesRequest"}
            examples:
              import/objects.json: {summary: A map of objects}
              import/instances.json: {summary: COCO annotations}
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file:
                  type: array
                  description: Files of shapes, a zip, or a Tiled map with its tilesets and templates.
                  items: *file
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
      description: A Tiled map in JSON form, a COCO instances file, or GeoJSON.
      additionalProperties: true
      properties:
        orientation: {type: string, description: "For a Tiled map: `orthogonal`, `isometric`, `oblique`, `staggered` or `hexagonal`."}
    ImportAnswer:
      type: object
      description: The shapes of a file.
      required: [shapes]
      properties:
        shapes: {<<: *scene, description: "Other columns, a feature's properties, a COCO annotation's keys, or a Tiled object's name, class and properties, are in `data`."}
        warnings: *warnings
