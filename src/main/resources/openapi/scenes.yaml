paths:
  /v1/scenes:
    get:
      tags: [Files]
      operationId: scenes
      summary: List the named scenes
      description: >-
        The scenes of the service's configuration. Wherever a route takes a list of shapes, a name can stand for it: as
        a query parameter, such as `/v1/pairs?against=zones`, or as a string in the body, such as `"against": "zones"`.
      responses:
        "200":
          description: The scenes, by name.
          content:
            application/json: {schema: {$ref: "#/components/schemas/ScenesAnswer"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/Other"}

components:
  headers:
    Hitbox-Scene:
      description: "`name=version` for each named scene that the answer used, with commas between."
      schema: {type: string}
  schemas:
    ScenesAnswer:
      type: object
      description: The named scenes.
      required: [scenes]
      properties:
        scenes: {type: array, description: One for each., items: {$ref: "#/components/schemas/NamedScene"}}
    NamedScene:
      type: object
      description: The version of a scene that is in use.
      required: [name, version, shapes]
      properties:
        name: {type: string, description: What a request calls it.}
        version: {type: string, description: A hash of its files and options.}
        shapes: {type: integer, description: The number of its shapes.}
        coordinates: {allOf: [{$ref: "#/components/schemas/Coordinates"}], description: "What its options say, if anything."}
        bounds: {allOf: [{$ref: "#/components/schemas/Bounds"}], description: The box round its shapes; left out if it has none.}
        warnings: *warnings
