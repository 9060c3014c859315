paths:
  /v1/simulation/step:
    post:
      tags: [Simulation]
      operationId: step
      summary: Step a simulation
      description: >-
        Moves bodies and bounces them off each other, obstacles and walls. The answer's `bodies` is the whole state: send
        it back to go on, and N calls of one step give what one call of N steps does, bit for bit.
      parameters:
        - name: format
          in: query
          description: The form of the answer, in place of the `Accept` header. JSON by default; `svg` is an animation.
          schema: {type: string, enum: [json, ndjson, svg]}
        - $ref: "#/components/parameters/yAxis"
        - name: snapshots
          in: query
          description: "For `svg`: this many labelled stills, from the first step to the last, in place of the animation."
          schema: {type: integer, minimum: 2, maximum: 24}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SimulationRequest"}
            examples:
              simulation/bouncing-balls.json: {summary: Eight bouncing balls}
              simulation/pool-break.json: {summary: A pool break}
              simulation/bullet.json: {summary: A bullet that must not tunnel}
              simulation/sliding-box.json: {summary: A box slides over tiles}
              simulation/stack.json: {summary: A stack under gravity}
              simulation/pile.json: {summary: A pile that settles}
              simulation/gas.json: {summary: An elastic gas}
      responses:
        "200":
          description: The state after the last step.
          content:
            application/json: {schema: {$ref: "#/components/schemas/SimulationAnswer"}}
            application/x-ndjson:
              schema:
                type: string
                description: One `Frame` a line as it is computed, then the answer, or a `Problem` if it fails midway.
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    Body:
      type: object
      description: A convex shape with area that moves and does not turn.
      required: [shape]
      properties:
        shape: *shape
        velocity: {<<: *vector, description: In units per unit of time. At rest by default.}
        mass: {<<: *size, exclusiveMinimum: true, description: From 1e-50 to 1e50; 1 by default.}
        removed: {type: boolean, description: "True once it has entered a sink; it then meets nothing."}
    SimulationRequest:
      type: object
      description: A world, and how long to run it.
      required: [bodies]
      properties:
        bodies: &bodies {type: array, description: "What moves, always in the request's order.", items: {$ref: "#/components/schemas/Body"}}
        obstacles: {<<: *scene, description: Immovable shapes of any type.}
        sinks: {<<: *scene, description: Shapes such as pockets. A body whose centre enters one is removed.}
        bounds: {$ref: "#/components/schemas/Bounds"}
        dt: {<<: *size, exclusiveMinimum: true, description: The time that a step takes; 0.05 by default.}
        steps: {type: integer, minimum: 0, description: How many steps to take; 1 by default.}
        gravity: {<<: *vector, description: "Added to each velocity, times `dt`, at the start of a step. None by default."}
        deceleration: {<<: *size, description: "Each speed then drops by this times `dt`, down to 0. None by default."}
        untilRest: {type: boolean, description: Stop early once a step ends with every velocity 0.}
        restitution: {<<: *size, maximum: 1, description: "From 0 for no bounce to 1, the default, for an elastic one."}
        solver:
          type: string
          enum: [discrete, textbook, continuous]
          description: >-
            `discrete`, the default, moves and then separates. `textbook` is the classic bouncing-balls step with its
            quirks. `continuous` resolves impacts at their exact times, so that nothing tunnels and piles settle.
        frameEvery: {type: integer, minimum: 1, description: "Also give `frames`, at step 0 and every so many steps."}
        events: {type: boolean, description: Also give `events`.}
        broadPhase: {$ref: "#/components/schemas/BroadPhase"}
        layerPairs: *layer-pairs
        ignoreUnknown: *ignore-unknown
    Frame:
      type: object
      description: The bodies at the end of a step.
      required: [step, time, bodies]
      properties:
        step: {type: integer, description: 0 is the start.}
        time: &time {<<: *size, description: Since this call's start.}
        bodies: *bodies
    Event:
      type: object
      description: A body meets something.
      required: [step, time, kind, a, b, point, normal, impulse]
      properties:
        step: {type: integer, description: Counted from 1.}
        time: *time
        kind: {type: string, enum: [body, obstacle, sink, wall], description: What `b` is.}
        a: {type: integer, description: A position in `bodies`.}
        b: {type: integer, description: "A position in the list that `kind` names. Walls are 0 to 3: minX, maxX, minY, maxY."}
        <<: *ids
        point: {<<: *vector, description: Where they met.}
        normal: {<<: *vector, description: "A unit vector from a to b; for a sink, the direction of travel."}
        impulse: {<<: *number, description: The size of the change in a's momentum.}
    SimulationStats:
      type: object
      description: Totals over the bodies.
      required: [collisions, kineticEnergy, momentum]
      properties:
        collisions: {<<: *count, description: The collisions during this call.}
        kineticEnergy: {<<: *size, description: At the end.}
        momentum: {<<: *vector, description: At the end.}
    SimulationAnswer:
      type: object
      description: The world after the last step.
      required: [steps, time, atRest, bodies, stats]
      properties:
        steps: {type: integer, description: The steps taken.}
        time: *time
        atRest: {type: boolean, description: Whether every velocity is 0.}
        bodies: *bodies
        stats: {$ref: "#/components/schemas/SimulationStats"}
        frames: {type: array, description: Given with `frameEvery`., items: {$ref: "#/components/schemas/Frame"}}
        events: {type: array, description: "Given with `events`, in the order they happen.", items: {$ref: "#/components/schemas/Event"}}
        warnings: *warnings
