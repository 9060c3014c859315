# The API's description. Requests are read as streams, so there are no classes to derive it from.
# OpenApiDocument merges the files of this folder. Each sees the anchors of those before it.
# The options are not here: OptionDescriptions adds them from their declarations.
# An example's key is a file under examples/, whose content is filled in at start-up.
#
# Three habits keep generated clients right. Defaults are stated in words, since generators send a `default` or make its
# field required. A list whose absence differs from its being empty is `nullable`, or Java clients send it empty. And a
# route that also takes a form names its JSON body `<OperationId>Request`: openapi-generator imports a class of that
# name for the form, but does not write one.
openapi: 3.0.3
info:
  title: Hitbox
  version: "1"
  description: |
    Stateless 2D collision queries: do two shapes collide, which of many do, how can they be moved apart, what does a
    ray or a moving shape hit, when do timed paths conflict, and where are bodies after some steps. Open a route and
    press **Execute**; set `format` to `svg` to see the answer drawn. The [playground](../) does the same with shapes
    that you drag, and with your own files.

    - Coordinates are finite, at most 1e15 in size, and in your own units. Nothing depends on whether y points up or down.
    - The schemas show the spelling that answers use. Requests may also give a vector as `[x, y]`, a number in quotes,
      and names in any case. An unknown key is an error, and a null optional field is absent.
    - A top-level option that is one word or number may go in the query string instead of the body.
    - A list of shapes may be a file: CSV, WKT, Arrow, GeoJSON, COCO, YOLO, a Tiled map, or a zip of those. Choose
      `multipart/form-data`. It may also be the name of a scene that `GET /v1/scenes` lists.
    - For longitude and latitude, set `coordinates` to `lonlat`. Distances are then in metres.
    - CSV, Arrow and SVG answers carry their warnings in `Hitbox-Warning` headers.
    - Bodies may be gzipped. Every error is a problem document that says what to change.
security:
  - {}
  - apiKey: []
tags:
  - {name: Collisions, description: "Which shapes collide, which are duplicates, and how to separate them"}
  - {name: Queries, description: "Rays, neighbours, moves and timed paths in one scene"}
  - {name: Simulation, description: "Bodies that bounce, rotate and may be joined"}
  - {name: Files, description: "Shapes from tables, GIS files, detection labels and level editors"}

components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: Needed only where the service is run with `hitbox.api-keys`.

  headers:
    X-Request-Id:
      description: Names the request in the service's log. It is the request's own, if that is short and plain.
      schema: {type: string}
    Hitbox-Warning:
      description: For an answer that is not JSON, one for each of the first warnings, percent-encoded beyond ASCII.
      schema: {type: string}

  responses:
    Invalid:
      description: Malformed or invalid; `errors` says where.
      content: &problem
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
    Unauthorized:
      description: API keys are configured and the request has none of them. In Swagger UI, press **Authorize**.
      headers:
        WWW-Authenticate: {description: '`Bearer`, with `error="invalid_token"` for a wrong key.', schema: {type: string}}
      content: *problem
    TooLarge: {description: "The body, or a count in it, is past its limit.", content: *problem}
    TooMuchWork: {description: "The answer, the picture or the work would be past its limit.", content: *problem}
    Other:
      description: Any other error, such as a form of answer that the route does not give.
      headers:
        Accept-Encoding: {description: "With a 415 for a `Content-Encoding`, those that are read.", schema: {type: string}}
      content: *problem
    Busy:
      description: Busy now; try again.
      headers:
        Retry-After: {description: Seconds to wait., schema: {type: integer}}
      content: *problem

  schemas:
    Problem:
      type: object
      description: An error, as in RFC 9457.
      required: [status, title, detail]
      properties:
        status: {type: integer, description: The HTTP status.}
        title: {type: string, description: The kind of error.}
        detail: {type: string, description: What is wrong and what to change.}
        requestId: {type: string, description: Names this request in the service's log.}
        errors: {type: array, maxItems: 20, description: The faults of invalid input., items: {$ref: "#/components/schemas/Fault"}}
    Fault:
      type: object
      description: One thing wrong with the input.
      required: [detail]
      properties:
        pointer: {type: string, description: "A JSON Pointer into the request, such as `/shapes/3/radius`."}
        file: {type: string, description: The uploaded file that it is in.}
        line: {type: integer, description: Counted from 1.}
        column: {type: integer, description: "Counted from 1, in cells for CSV and otherwise in characters."}
        detail: {type: string, description: What to change.}
