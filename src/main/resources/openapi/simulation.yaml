paths:
  /v1/simulation/step:
    post:
      tags: [Simulation]
      operationId: step
      summary: Step a simulation
      description: >-
        Moves bodies and bounces them off each other, obstacles and walls. The default `solver`, `continuous`, suits pool
        and bullets; pick `rigid` for rotation, friction and joints. The answer's `bodies`
        is the whole state: send it back to go on, and N calls of one step give what one call of N steps does, bit for bit.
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
              simulation/catapult.json: {summary: A catapult topples a tower}
              simulation/putt.json: {summary: A putt of mini-golf}
              simulation/bridge.json: {summary: A car crosses a plank bridge}
              simulation/pyramid.json: {summary: A wrecking ball and a pyramid}
          multipart/form-data:
            schema:
              # openapi-generator imports the class that this names, and would otherwise look for a StepRequest.
              title: simulation_request
              type: object
              properties:
                obstacles: *shapes-file
                sinks: *shapes-file
                <<: *other-parts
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
  /v1/simulation/batch:
    post:
      tags: [Simulation]
      operationId: stepBatch
      summary: Try many shots in one scene
      description: >-
        Runs a step request once for each variant, on all idle cores. Each result is exactly what `/v1/simulation/step`
        gives with that change to that body.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/StepBatchRequest"}
            examples:
              simulation-batch/putts.json: {summary: Five tries at a putt}
          multipart/form-data:
            schema:
              type: object
              properties:
                obstacles: *shapes-file
                sinks: *shapes-file
                <<: *other-parts
      responses:
        "200":
          description: One result a variant.
          content:
            application/json: {schema: {$ref: "#/components/schemas/StepBatchAnswer"}}
            image/svg+xml: *picture
        <<: *problems

components:
  schemas:
    Body:
      type: object
      description: >-
        A shape with area that moves. Only `rigid` takes one that is concave or compound, and any field but `shape`,
        `velocity`, `mass` and `removed`. There the shape comes back as it was sent, and `position` and `angleDegrees` place it.
      required: [shape]
      properties:
        shape: *shape
        velocity: {<<: *vector, description: In units per unit of time. At rest by default.}
        mass: {<<: *size, exclusiveMinimum: true, description: From 1e-50 to 1e50; 1 by default.}
        removed: {type: boolean, description: "True once it has entered a sink or has broken; it then collides with nothing."}
        position: {<<: *vector, description: "Where the centroid is; by default, where the shape has it."}
        angleDegrees: {<<: *number, description: "The angle about the centroid, from +x toward +y, not wrapped; 0 by default."}
        degreesPerSecond: {<<: *number, description: The spin; 0 by default.}
        friction: {<<: *size, description: The scene's by default. A pair takes the geometric mean.}
        restitution: {<<: *size, description: "The scene's by default, and may pass 1. A pair takes the greater."}
        rollingResistance: {<<: *size, description: "The scene's by default. A pair takes the greater."}
        surfaceVelocity: {<<: *vector, description: "Its surface carries others along as a belt does, by the part of this that lies along the contact."}
        linearDamping: {<<: *size, description: "Per second: left alone, its speed falls as e^(−linearDamping × time)."}
        angularDamping: {<<: *size, description: The same for its spin.}
        breakImpulse: {<<: *size, description: It is `removed` by an impulse of more than this from one partner.}
        brokenJoints: {type: array, description: "The positions in `joints` of the broken joints that have this body as `a`.", items: {type: integer, minimum: 0}}
        kinematic: {type: boolean, description: "It keeps its velocity and spin, and collides only with bodies that are not kinematic."}
        fixedRotation: {type: boolean, description: It never rotates.}
        warmStart: {$ref: "#/components/schemas/WarmStart"}
    WarmStart:
      type: object
      description: >-
        The forces that a body bore in the last step. Send it back unchanged to resume exactly. It may be left out, and is
        ignored when the bodies that it concerns have been moved or removed.
      required: [checksum]
      properties:
        checksum: {type: string, description: Of the bodies that these forces link.}
        contacts:
          type: array
          description: "Each is two convex pieces, then two normal forces, the friction between them and perhaps a torque against rolling."
          items: {type: array, items: *number}
        joints:
          type: array
          description: "Each is a position in `joints`, then that joint's forces."
          items: {type: array, items: *number}
    Zone:
      type: object
      description: A region that acts on a body whose centroid is inside.
      required: [shape]
      properties:
        shape: *shape
        deceleration: {<<: *size, description: Replaces the scene's.}
        acceleration: {<<: *vector, description: Adds to gravity.}
        sinkBelowSpeed: {<<: *size, description: A slower body is removed.}
    Joint:
      type: object
      description: Joins body a to body b or to the world. Angles and travel are those of a relative to b.
      required: [type, a]
      properties:
        type:
          type: string
          enum: [revolute, distance, prismatic, wheel, weld]
          description: "A hinge; a rod, spring or rope; a slider; a sprung slider on which a turns; or a fixed joint."
        a: {type: integer, minimum: 0, description: A position in `bodies`.}
        b: {type: integer, minimum: 0, description: Another; the world by default.}
        anchorA: {<<: *vector, description: "An offset from a's centroid, before a is rotated; 0 by default."}
        anchorB: {<<: *vector, description: "The same for b. Without b, a point of the world."}
        collideConnected: {type: boolean, description: Lets a and b collide. By default they do not.}
        breakForce: {<<: *size, description: "The joint breaks once it bears a greater force, and body a then lists it in `brokenJoints`."}
        lowerDegrees: {<<: *number, description: "`revolute`: the least angle. None by default."}
        upperDegrees: {<<: *number, description: "`revolute`: the greatest angle. None by default."}
        motorDegreesPerSecond: {<<: *number, description: "`revolute` and `wheel`: the speed that the motor aims at; 0 by default."}
        maxMotorTorque: {<<: *size, description: "`revolute` and `wheel`: gives it a motor of this strength."}
        length: {<<: *size, description: "`distance`: that of a rod, or of a spring at rest."}
        hertz: {<<: *size, description: "`distance` and `wheel`: makes it a spring of this frequency."}
        dampingRatio: {<<: *size, description: "`distance` and `wheel`: the spring's; 0 by default, and 1 for critical damping."}
        maxLength: {<<: *size, description: "`distance`: that of a rope, or the most that a spring stretches."}
        axis: {<<: *vector, description: "`prismatic` and `wheel`: the direction of travel, in b's frame."}
        lower: {<<: *number, description: "`prismatic` and `wheel`: the least travel. None by default."}
        upper: {<<: *number, description: "`prismatic` and `wheel`: the greatest travel. None by default."}
        motorSpeed: {<<: *number, description: "`prismatic`: the speed that the motor aims at; 0 by default."}
        maxMotorForce: {<<: *size, description: "`prismatic`: gives it a motor of this strength."}
        angleDegrees: {<<: *number, description: "`weld` and `prismatic`: the angle that is held; 0 by default."}
    SimulationRequest:
      type: object
      description: A world, and how long to run it.
      required: [bodies]
      properties: &simulation
        bodies: &bodies {type: array, description: "What moves, always in the request's order.", items: {$ref: "#/components/schemas/Body"}}
        obstacles: {<<: *scene, description: Immovable shapes of any type.}
        sinks: {<<: *scene, description: Shapes such as pockets. A body whose centroid enters one is removed.}
        bounds: {$ref: "#/components/schemas/Bounds"}
        gravity: {<<: *vector, description: "Added to each velocity, times `dt`, at the start of a step. None by default."}
        oneWayLayers: {type: array, description: "For `rigid`: what is in these layers blocks only a body that comes down on it, as gravity points. It needs `gravity`.", items: {type: string}}
        zones: {type: array, description: "For `rigid`: regions such as sand, wind or a hole.", items: {$ref: "#/components/schemas/Zone"}}
        joints: {type: array, description: For `rigid`., items: {$ref: "#/components/schemas/Joint"}}
    Variant:
      type: object
      description: "A change to one body. Give at least one of `velocity`, `position` and `degreesPerSecond`."
      required: [body]
      properties:
        body: {type: integer, minimum: 0, description: A position in `bodies`.}
        velocity: {<<: *vector, description: "Replaces the body's, if given."}
        position: {<<: *vector, description: "Where its centroid starts, if given; under any solver."}
        degreesPerSecond: {<<: *number, description: "For `rigid`: replaces the body's, if given."}
    StepBatchRequest:
      type: object
      description: A world, and the changes to try in it.
      required: [bodies, variants]
      properties:
        <<: *simulation
        variants: {type: array, description: Each is run on its own., items: {$ref: "#/components/schemas/Variant"}}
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
      description: "A collision, or another thing that happens to a body."
      required: [step, time, kind, a, b, point, normal, impulse]
      properties:
        step: {type: integer, description: Counted from 1.}
        time: *time
        kind: {type: string, enum: [body, obstacle, sink, wall, enter, leave, zoneSink, break, jointBreak], description: "What `b` is. For `enter`, `leave` and `zoneSink` it is a zone, for `break` the body again, and for `jointBreak` a joint."}
        a: {type: integer, description: A position in `bodies`.}
        b: {type: integer, description: "A position in the list that `kind` names. Walls are 0 to 3: minX, maxX, minY, maxY."}
        <<: *ids
        point: {<<: *vector, description: Where they met.}
        normal: {<<: *vector, description: "A unit vector from a to b; for a sink or a zone, the direction of travel."}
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
        atRest: {type: boolean, description: "Whether every velocity is 0 and, for `rigid` or for `continuous` under gravity, every body is in balance."}
        bodies: *bodies
        stats: {$ref: "#/components/schemas/SimulationStats"}
        frames: {type: array, description: Given with `frameEvery`., items: {$ref: "#/components/schemas/Frame"}}
        events: {type: array, description: "Given with `events`, in the order they happen.", items: {$ref: "#/components/schemas/Event"}}
        warnings: *warnings
    StepBatchAnswer:
      type: object
      description: The result of each variant.
      required: [results]
      properties:
        results: {<<: *results, items: {$ref: "#/components/schemas/SimulationAnswer"}}
        warnings: *warnings
