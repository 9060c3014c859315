"""A mix of good and bad requests on every route."""

import gzip
import random
import socket
import time
from collections import Counter

from bodies import (
    FORM, SMALL, arrow, box, boxes, circle, coco, encode, form, gas, geojson, lattice, movers, ring, squares, star, table,
    tile_map, wkt,
)
from datasets import GOOD as DATASETS
from harness import call, together

SCENE = boxes(1_000)
LARGE = encode(shapes=boxes(30_000))
GOOD = [
    ("/v1/overlap", SMALL),
    ("/v1/overlap?format=svg", encode(a=star(0, 0, 12), b=star(30, 5, 10))),
    ("/v1/overlap/batch", encode(pairs=[{"a": shape, "b": circle(9, 9)} for shape in SCENE[:100]])),
    ("/v1/pairs", LARGE, {"Accept-Encoding": "gzip"}),
    ("/v1/pairs?detail=contacts", gzip.compress(encode(shapes=SCENE))),
    ("/v1/pairs?format=csv", table(1_000)),
    ("/v1/pairs?format=svg", form(("shapes", table(100)), ("against", table(200))), FORM),
    ("/v1/raycast", encode(shapes=SCENE, rays=[{"origin": [0, i], "direction": [3, 1]} for i in range(50)])),
    ("/v1/nearest", encode(shapes=SCENE, queries=[{"shape": circle(i, i), "k": 3} for i in range(50)])),
    ("/v1/move", encode(shapes=SCENE, moves=[{"shape": box(i, -2), "delta": [3, 9]} for i in range(20)])),
    ("/v1/simulation/step", gas(200, steps=20, events=True)),
    ("/v1/simulation/step?format=ndjson", gas(50, steps=20, frameEvery=2, solver="continuous")),
    ("/v1/import", table(200)),
    ("/v1/import?solidLayers=ground", tile_map(20)),
    ("/v1/import?solidLayers=ground&merge=true", tile_map(10, "hexagonal")),
    ("/v1/import", geojson([*squares(50), ring(5, step=2)])),
    ("/v1/overlap", encode(a=lattice(3), b=circle(1, 1))),
    ("/v1/pairs?fields=iou,region&format=arrow", wkt(squares(200))),
    ("/v1/pairs?match=greedy&geometry=segmentation", form(("shapes", coco(200)), ("against", coco(200))), FORM),
    ("/v1/raycast", form(("shapes", table(100)), ("request", encode(rays=[{"origin": [0, 0], "direction": [1, 1]}]))), FORM),
    ("/v1/pairs?detail=shapes", arrow(20)),
    ("/v1/suppress?minIou=0.2", coco(300, images=1)),
    ("/v1/separate", encode(shapes=boxes(60, spacing=1))),
    ("/v1/paths?clearance=0.1", encode(movers=movers(20, 4, turn=30), obstacles=SCENE[:50])),
    ("/v1/move", encode(shapes=SCENE, moves=[{"shape": lattice(2), "delta": [9, -1]}], character={"up": [0, 1]})),
    ("/v1/simulation/step", gas(50, steps=20, solver="rigid", joints=[{"type": "weld", "a": 0, "b": 1}])),
    ("/v1/simulation/batch", gas(16, steps=20, variants=[{"body": 0, "velocity": [i, 1]} for i in range(8)])),
    *DATASETS,
]


def spoil(rng, path, body, *headers):
    at = rng.randrange(len(body))
    return rng.choice([
        (path, body[:at], *headers),
        (path, body[:at] + rng.randbytes(3) + body[at + 3 :], *headers),
        (path, body[:at] + rng.choice([b"-", b"e99", b"0", b"null", b"[", b'"']) + body[at:], *headers),
        (f"/v1/{rng.random()}", body),
        (rng.choice(GOOD)[0], body, *headers),
    ])


def hang_up(rng, port):
    """Leaves in the middle of the body, or without reading the answer."""
    with socket.create_connection(("127.0.0.1", port)) as caller:
        caller.sendall(b"POST /v1/pairs HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(LARGE))
        caller.sendall(LARGE[: rng.choice([len(LARGE) // 2, len(LARGE)])])


def mixed(port, clients, seconds, pause, seed=0):
    """Counts the answers by (kind of request, status)."""

    def client(number):
        rng, seen, end = random.Random(f"{seed} {number}"), Counter(), time.monotonic() + seconds
        while time.monotonic() < end:
            kind = rng.choices(["good", "bad", "left"], [60, 38, 2])[0]
            request = rng.choice(GOOD)
            if kind == "left":
                seen[kind, hang_up(rng, port)] += 1
            else:
                seen[kind, call(port, *(request if kind == "good" else spoil(rng, *request))).status] += 1
            time.sleep(pause)
        return seen

    return sum(together(clients, client), Counter())
