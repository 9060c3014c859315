# The options of the file formats, which every route that takes files has.
x-anchors:
  - &file-options
    - $ref: "#/components/parameters/type"
    - $ref: "#/components/parameters/columns"
    - $ref: "#/components/parameters/ignoreColumns"
    - $ref: "#/components/parameters/idColumn"
    - $ref: "#/components/parameters/layerColumn"
    - $ref: "#/components/parameters/groupColumn"
    - $ref: "#/components/parameters/scoreColumn"
    - $ref: "#/components/parameters/geometryColumn"
    - $ref: "#/components/parameters/decimal"
    - $ref: "#/components/parameters/charset"
    - $ref: "#/components/parameters/geometry"
    - $ref: "#/components/parameters/invalid"
    - $ref: "#/components/parameters/layers"
    - $ref: "#/components/parameters/solidLayers"
    - $ref: "#/components/parameters/merge"

components:
  parameters:
    type:
      name: type
      in: query
      description: "For CSV and Arrow: the type of every shape. By default a `type` column or the columns present decide."
      schema: {type: string, enum: [point, circle, aabb, obb, segment, capsule, polyline, polygon]}
    columns:
      name: columns
      in: query
      description: >-
        For CSV and Arrow: fields and their columns, by header or by position from 1, as in
        `x:bb_left,y:bb_top,width:5,height:6`. With positions only, a CSV needs no header and may be separated by spaces.
        Besides a shape's own, the fields are `id`, `layer`, `group`, `score`, `angleRadians`, `diameter`, `x3`, `y3` and
        on, `geometry`, `bbox` (a cell of x, y, width, height) and `corners` (a cell of minX, minY, maxX, maxY).
      schema: {type: string}
    ignoreColumns:
      name: ignoreColumns
      in: query
      description: "Columns or properties, with commas between, that are no part of the shapes or their tags, whatever they are called."
      schema: {type: string}
    idColumn: {name: idColumn, in: query, allowEmptyValue: true, description: "The file's column or property to use as `id`. Empty for none, or for a GeoJSON feature's own.", schema: {type: string}}
    layerColumn: {name: layerColumn, in: query, allowEmptyValue: true, description: "The file's column or property to use as `layer`. Empty for none. For COCO, `category` is the category's name.", schema: {type: string}}
    groupColumn:
      name: groupColumn
      in: query
      allowEmptyValue: true
      description: "The file's column or property to use as `group`, or several with commas between. Empty for none. Required if one called `group` has several values or, in matching and suppression, one named like an image or frame. For COCO, `file_name` is the name of the image."
      schema: {type: string}
    scoreColumn:
      name: scoreColumn
      in: query
      allowEmptyValue: true
      description: "The file's column or property to use as `score`. By default `score`, `confidence` or `conf`. Empty for none."
      schema: {type: string}
    geometryColumn:
      name: geometryColumn
      in: query
      allowEmptyValue: true
      description: "For CSV and Arrow: the column of WKT or WKB. Empty for none. By default the only one, the primary one or the one called `geometry`."
      schema: {type: string}
    geometry:
      name: geometry
      in: query
      description: "For COCO: which of an annotation's geometries is its shape. `bbox` by default."
      schema: {type: string, enum: [bbox, segmentation]}
    invalid:
      name: invalid
      in: query
      description: "What becomes of a polygon that crosses itself, has no area or has a ring out of place. `repair` by default for GeoJSON, WKT, COCO and Tiled."
      schema: {$ref: "#/components/schemas/Invalid"}
    decimal:
      name: decimal
      in: query
      description: "For CSV: the decimal mark, where the file's numbers leave it in doubt."
      schema: {type: string, enum: [point, comma]}
    charset:
      name: charset
      in: query
      description: "The encoding of every file that has no byte order mark and declares none, such as `windows-1252`. UTF-8 by default."
      schema: {type: string}
    layers: {name: layers, in: query, description: "For a Tiled map: the layers to take, with commas between; a name may be in double quotes. All by default.", schema: {type: string}}
    solidLayers:
      name: solidLayers
      in: query
      allowEmptyValue: true
      description: "For a Tiled map: the layers, with commas between, where a tile without collision shapes is solid. Needed, if only empty, when the request names a layer in which most tiles have none."
      schema: {type: string}
    merge:
      name: merge
      in: query
      description: "For a Tiled map: unite each tile layer's touching rectangles and polygons into polygons."
      schema: {type: boolean}
