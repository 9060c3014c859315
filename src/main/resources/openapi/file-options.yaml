# The options of the file formats, which every route that takes files has.
x-anchors:
  - &file-options
    - $ref: "#/components/parameters/type"
    - $ref: "#/components/parameters/idColumn"
    - $ref: "#/components/parameters/layerColumn"
    - $ref: "#/components/parameters/groupColumn"
    - $ref: "#/components/parameters/decimal"
    - $ref: "#/components/parameters/layers"
    - $ref: "#/components/parameters/solidLayers"
    - $ref: "#/components/parameters/merge"

components:
  parameters:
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
    layers: {name: layers, in: query, description: "For a map: the layers to take, with commas between; a name may be in double quotes. All by default.", schema: {type: string}}
    solidLayers:
      name: solidLayers
      in: query
      description: "For a map: the layers, with commas between, where a tile without collision shapes is solid."
      schema: {type: string}
    merge:
      name: merge
      in: query
      description: "For a map: unite each tile layer's touching rectangles and polygons into polygons."
      schema: {type: boolean, default: false}
