#!/usr/bin/env python3
"""On a 256 MB heap, a crowd of large requests gets only 200 or 503, and no extreme request exhausts the heap
or overruns its deadline. With --only, just those groups of extremes.py are sent, as in --only jobs,swarms."""

import json
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import bodies
import extremes
from harness import Hitbox, arguments, call, check, finish, together

# The wait for a turn, and the time between two readings of the clock.
SLACK_SECONDS = 4


def crowd(port, clients):
    body = bodies.encode(shapes=bodies.boxes(100_000))
    probes, slowest = Counter(), 0
    with ThreadPoolExecutor(1) as background:
        load = background.submit(together, clients, lambda _: [call(port, "/v1/pairs", body) for _ in range(3)])
        while not load.done():
            for probe in (("/v1/overlap", bodies.SMALL), ("/actuator/health/readiness",)):
                start = time.monotonic()
                probes[call(port, *probe).status] += 1
                slowest = max(slowest, time.monotonic() - start)
            time.sleep(0.05)
    answers = sum(load.result(), [])
    statuses = Counter(answer.status for answer in answers)
    check(200 in statuses and set(statuses) <= {200, 503}, f"{clients} clients get 200 or 503", dict(statuses))
    check(len({answer.body for answer in answers if answer.status == 200}) == 1, "every 200 has the same answer")
    check(all(a.headers["Retry-After"] for a in answers if a.status == 503), "every 503 has Retry-After")
    check(set(probes) == {200}, "small requests and probes are answered", dict(probes), f"slowest {slowest:.2f} s")


def silence(port, connections, framing):
    others = [("/v1/overlap", bodies.SMALL), ("/v1/pairs", bodies.encode(shapes=bodies.boxes(10_000)))]
    with ExitStack() as sockets:
        for _ in range(connections):
            silent = sockets.enter_context(socket.create_connection(("127.0.0.1", port)))
            silent.sendall(f"POST /v1/pairs HTTP/1.1\r\nHost: localhost\r\n{framing}\r\n\r\n".encode())
        time.sleep(1)
        statuses = Counter(call(port, *request).status for request in others * 3)
    check(set(statuses) == {200}, f"{connections} silent uploads keep nobody out ({framing})", dict(statuses))


def extreme(port, copies, name, *request):
    answers = together(copies, lambda _: call(port, *request))
    statuses = [answer.status for answer in answers]
    refusals = [json.loads(answer.body)["detail"] for answer in answers if answer.status in (400, 413, 422, 503)]
    slowest = max(answer.seconds for answer in answers)
    answered = statuses.count(200) + len(refusals) == copies and set(statuses) != {503}
    evidence = dict(Counter(statuses)), f"{slowest:.1f} s", *[detail[:90] for detail in refusals[:1]]
    check(answered and slowest < args.work + SLACK_SECONDS, f"{request[0]}: {name}", *evidence)


args = arguments(__doc__, clients=32, copies=2, swarm=120, silent=400, work=30, only="")
with Hitbox(args.jar, args.port, f"--hitbox.limits.work={args.work}s") as service:
    if not args.only:
        crowd(args.port, args.clients)
        for framing in ("Content-Length: 500", "Content-Length: 9000000", "Transfer-Encoding: chunked"):
            silence(args.port, args.silent, framing)
    for group in args.only.split(",") if args.only else extremes.GROUPS:
        for case in extremes.GROUPS[group]():
            extreme(args.port, args.swarm if group == "swarms" else args.copies, *case)
    service.check_health()
finish()
