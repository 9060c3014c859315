# Pieces that the other files share. Only the anchors count: x-anchors is dropped.
x-anchors:
  - &number {type: number, format: double}
  - &size {type: number, format: double, minimum: 0}
  - &count {type: integer, format: int64}
  - &vector {allOf: [{$ref: "#/components/schemas/Vector"}]}
  - &shape {$ref: "#/components/schemas/Shape"}
  - &scene {type: array, description: The scene., items: *shape}
  - &range
    minX: {<<: *number, description: The least x.}
    minY: {<<: *number, description: The least y.}
    maxX: {<<: *number, description: The greatest x.}
    maxY: {<<: *number, description: The greatest y.}

  # Fields of requests
  - &layers {type: array, description: The layers that it sees; all if absent or empty., items: {type: string}}
  - &max-distance {<<: *size, description: "How far to look, inclusive. Unlimited by default."}

  # Files
  - &table {type: string, description: "One shape a row, under a header that names the columns."}
  # Without an empty example, Swagger UI sends the word "string" for a part that is left blank.
  - &file {type: string, format: binary, example: ""}
  - &shapes-file {<<: *file, description: "A file of shapes, in any format that `/v1/import` reads. Several, or a zip, need `groupColumn`."}
  - &other-parts
    request: {type: string, description: "The rest of the request, as JSON.", example: ""}
    file: {type: array, description: The tilesets and templates that a Tiled map names., items: *file}

  # Answers
  - &results {type: array, description: In the request's order.}
  - &hits {type: array, description: "By distance, then index."}
  - &hit
    index: {type: integer, description: The shape's position in `shapes`.}
    id: {type: string, description: "The shape's id, if it has one."}
  - &ids
    idA: {type: string, description: "a's id, if it has one."}
    idB: {type: string, description: "b's id, if it has one."}
  - &warnings
    type: array
    description: What was ignored or looks like a mistake. Left out when empty.
    items: {type: string}
  - &arrow {schema: {<<: *file, description: "An Arrow IPC stream with the CSV's columns, typed."}}
  - &geojson
    schema:
      type: string
      description: >-
        A FeatureCollection with each row as a feature's properties. The geometry is the shared region, else the line
        between the nearest points, else a point of both shapes; with `detail=shapes`, the shape.
  - &picture {schema: {type: string, description: A picture of the request and its answer.}}
  - &problems
    "400": {$ref: "#/components/responses/Invalid"}
    "401": {$ref: "#/components/responses/Unauthorized"}
    "413": {$ref: "#/components/responses/TooLarge"}
    "422": {$ref: "#/components/responses/TooMuchWork"}
    "503": {$ref: "#/components/responses/Busy"}
    default: {$ref: "#/components/responses/Other"}
