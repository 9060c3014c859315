#!/usr/bin/env python3
"""Two replicas behind HAProxy, restarted in turn under load, lose no request and carry on each other's simulation."""

import json
import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import bodies
import traffic
from harness import DEPLOY, Hitbox, Program, arguments, call, check, finish

SCENE = json.loads(bodies.gas(100, gravity=[0, 1], restitution=0.9))


def step(port, state, steps, solver="discrete"):
    request = bodies.encode(**{**SCENE, "bodies": state, "steps": steps, "solver": solver})
    return json.loads(call(port, "/v1/simulation/step", request).body)["bodies"]


def alternate(ports):
    for solver in ("discrete", "textbook", "continuous", "rigid"):
        state = SCENE["bodies"]
        for turn in range(50):
            state = step(ports[turn % 2], state, 1, solver)
        check(state == step(ports[0], SCENE["bodies"], 50, solver), f"{solver}: 50 alternating calls equal one")


def compare(ports):
    differing = [request[0] for request in traffic.GOOD if len({call(port, *request).body for port in ports}) > 1]
    check(not differing, "both replicas give the same bytes on every route and format", *differing)


def load(port, running):
    seen = Counter()
    while running:
        for request in traffic.GOOD:
            seen[call(port, *request).status] += 1
            time.sleep(0.02)
    return seen


def carry_on(port, running):
    state, steps = SCENE["bodies"], 0
    while running:
        state, steps = step(port, state, 1), steps + 1
        time.sleep(0.05)
    return state, steps


def restart_under_load(front, replicas, clients):
    running = [True]
    with ThreadPoolExecutor(clients + 1) as pool:
        loads = [pool.submit(load, front, running) for _ in range(clients)]
        simulation = pool.submit(carry_on, front, running)
        try:
            for replica in replicas:
                time.sleep(3)
                check(replica.metric("hitbox_shapes_total") > 0, f"the replica on {replica.port} is serving")
                replica.stop()
                replica.start()
            time.sleep(3)
        finally:
            running.clear()
    seen = sum((one.result() for one in loads), Counter())
    check(set(seen) == {200}, "no request is lost", dict(seen))
    state, steps = simulation.result()
    check(state == step(front, SCENE["bodies"], steps), f"{steps} calls across the restarts equal one")


args = arguments(__doc__, clients=4)
ports = [args.port + 1, args.port + 2]
addresses = {f"HITBOX_{name}": f"127.0.0.1:{args.port + i}" for i, name in enumerate(["FRONT", "FIRST", "SECOND"])}
first, second = (Hitbox(args.jar, port, "--hitbox.shutdown-delay=3s") for port in ports)
proxy = Program(["haproxy", "-f", DEPLOY / "haproxy.cfg"], args.port, first.ready_path, {**os.environ, **addresses})
with first, second, proxy:
    restart_under_load(args.port, [first, second], args.clients)
    alternate(ports)
    compare(ports)
    first.check_health()
    second.check_health()
finish()
