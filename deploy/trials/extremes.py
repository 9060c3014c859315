"""Dense, long and deep requests on every route and format, as (name, path, body[, headers])."""

import json

from bodies import FORM, box, boxes, circle, encode, form, gas, places, repeated, star, table, tile_map

STEP = "/v1/simulation/step"
POINT = '{"type":"point","x":0,"y":0'
BOX = json.dumps(box(0, 0))


def pairs():
    stack = encode(shapes=boxes(20_000, spacing=0))
    for query in ("broadPhase=quadtree", "broadPhase=grid", "broadPhase=bruteForce", "detail=count", "format=csv"):
        yield "20,000 stacked boxes", "/v1/pairs?" + query, stack
    for query in ("", "detail=contacts", "format=svg"):
        yield "2,000 stacked boxes", "/v1/pairs?" + query, encode(shapes=boxes(2_000, spacing=0))
    scene = encode(shapes=boxes(500_000))
    for query in ("", "broadPhase=grid", "clearance=1e6", "format=svg&cells=true"):
        yield "500,000 boxes", "/v1/pairs?" + query, scene
    tagged = [circle(x, y, id=f"i{x}{y}", layer=f"l{x}{y}", group=f"g{x}{y}") for x, y in places(300_000)]
    yield "a layer and a group each", "/v1/pairs", encode(shapes=tagged)
    yield "100 stacked stars", "/v1/pairs?detail=contacts", encode(shapes=[star(i, 0, 10_000) for i in range(100)])
    yield "3,000,000 rows", "/v1/pairs", repeated("x,y,radius\n", "1,2,3\n", 3_000_000, "")
    yield "two tables", "/v1/pairs", form(("shapes", table(300_000)), ("against", table(300_000))), FORM


def questions():
    stack, scene, stars = boxes(5_000, spacing=0), boxes(200_000), [star(i, 0, 10_000) for i in range(60)]
    ray = {"origin": [-5, 0.5], "direction": [1, 0]}
    for query in ("", "?format=svg"):
        yield "two stars", "/v1/overlap" + query, encode(a=star(0, 0, 10_000), b=star(3, 1, 9_998))
        yield "every ray hits all", "/v1/raycast" + query, encode(shapes=stack, rays=[ray] * 5_000, all=True)
        yield "500,000 rays", "/v1/raycast" + query, encode(shapes=scene, rays=[ray] * 500_000)
        queries = [{"shape": circle(9, 9), "k": 200_000}] * 100
        yield "all are nearest", "/v1/nearest" + query, encode(shapes=scene, queries=queries)
        moves = [{"shape": box(0.25, 0), "delta": [5, 0]}] * 5_000
        yield "movers in a stack", "/v1/move" + query, encode(shapes=stack, moves=moves)
    yield "stars, by a star", "/v1/nearest", encode(shapes=stars, queries=[{"shape": star(0, 300, 10_000), "k": 60}])
    yield "a mover in stars", "/v1/move", encode(shapes=stars, moves=[{"shape": circle(0, 50), "delta": [90, 0]}] * 99)
    for count in (100_000, 250_000, 900_000):
        pair = f'{{"a":{BOX},"b":{BOX}}}'
        yield f"{count:,} pairs", "/v1/overlap/batch", repeated('{"pairs":[', pair + ",", count, pair + "]}")


def simulations():
    for solver in ("discrete", "textbook", "continuous"):
        yield "20,000 stacked bodies", f"{STEP}?solver={solver}&events=true", gas(20_000, spacing=0.01)
        yield "250,000 bodies", f"{STEP}?solver={solver}", gas(250_000)
        yield "endless events", f"{STEP}?solver={solver}&events=true", gas(2_000, spacing=1.2, steps=1_000_000)
    for kind in ("json", "ndjson", "svg"):
        yield "endless frames", f"{STEP}?format={kind}", gas(2_000, steps=1_000_000, frameEvery=1)


def files():
    yield "500,000 rows", "/v1/import", table(500_000)
    yield "36,000,000 tiles", "/v1/import?solidLayers=ground", tile_map(6_000)
    yield "250,000 tiles", "/v1/import?solidLayers=ground", tile_map(500)
    yield "999 files", "/v1/import", form(*[("file", table(500))] * 999), FORM
    yield "one long cell", "/v1/import", repeated("x,y,note\n1,2,", "n", 200_000_000, "\n")
    yield "one wide row", "/v1/import", repeated("x,y", ",c", 50_000_000, "\n")
    yield "long notes", "/v1/import", repeated("x,y,note\n", "1,2," + "n" * 1000 + "\n", 200_000, "")
    yield "deep XML", "/v1/import", repeated("<map>", "<group>", 10_000_000, "")
    yield "wide XML", "/v1/import", repeated("<map>", '<a b="c"/>', 20_000_000, "</map>")
    yield "one long attribute", "/v1/import", repeated('<map class="', "n", 200_000_000, '"/>')
    yield "one long comment", "/v1/import", repeated("<map><!--", "n", 200_000_000, "--></map>")
    yield "wide JSON", "/v1/import", repeated('{"type":"map","layers":[', '{"type":"group"},', 9_000_000, "")


def texts():
    shape = '{"shapes":[' + POINT
    yield "blanks", "/v1/pairs", repeated("{", " ", 300_000_000, "}")
    yield "deep data", "/v1/pairs", repeated(shape + ',"data":', "[", 10_000_000, "")
    yield "one long id", "/v1/pairs", repeated(shape + ',"id":"', "n", 200_000_000, '"}]}')
    yield "one long key", "/v1/pairs", repeated('{"', "n", 200_000_000, '":1}')
    yield "one long number", "/v1/pairs", repeated('{"clearance":', "1", 200_000_000, "}")
    yield "long ids", "/v1/pairs", repeated('{"shapes":[', f'{POINT},"id":"{"n" * 10_000}"}},', 20_000, POINT + "}]}")
    yield "many layer pairs", "/v1/pairs", repeated('{"shapes":[],"layerPairs":[', '["a","b"],', 20_000_000, "[]]}")
    yield "many vertices", "/v1/overlap", repeated('{"a":{"type":"polyline","points":[', "[1,2],", 30_000_000, "")
    yield "many holes", "/v1/overlap", repeated('{"a":{"type":"polygon","holes":[', "[],", 50_000_000, "")
    mover = '{"shapes":[],"moves":[{"delta":[1,0],"shape":' + BOX[:-1]
    yield "wide data", "/v1/move", repeated(mover + ',"data":[', "0,", 100_000_000, "0]}}]}")
    keys = "".join(f'"k{i}":0,' for i in range(5_000_000))
    yield "many keys in data", "/v1/move", repeated(mover + ',"data":{', keys, 1, '"":0}}}]}')
    yield "many unknown keys", "/v1/pairs?ignoreUnknown=true", repeated(shape + ",", keys, 1, '"":0}]}')
    for member in ('"%s":0', '"data":{"%s":0}'):
        shapes = "".join(f"{POINT},{member % str(i).ljust(990, 'k')}}}," for i in range(200_000))
        query = "?ignoreUnknown=true&detail=count"
        yield "a long key a shape", "/v1/pairs" + query, repeated('{"shapes":[', shapes, 1, POINT + "}]}")
    keys = "".join(f'"{str(i).ljust(990, "k")}":0,' for i in range(200_000))
    yield "long keys in a map", "/v1/import", repeated('{"type":"map",', keys, 1, '"layers":[]}')


def swarms():
    """Each is harmless alone, and looks small on the wire."""
    shape = '{"shapes":[' + POINT
    yield "a long id", "/v1/pairs", repeated(shape + ',"id":"', "я", 1_000_000, '"}]}')
    yield "long data", "/v1/pairs", repeated(shape + ',"data":"', "я", 1_000_000, '"}]}')
    yield "a long cell", "/v1/pairs", repeated("x,y,note\n1,2,", "я", 1_000_000, "\n")
    yield "a wide table", "/v1/import", repeated("x,y", ",c", 60_000, "\n1,2\n")
    yield "a wide row", "/v1/pairs", repeated("x,y\n1,2", ",c", 60_000, "\n")
    yield "a long attribute", "/v1/import", repeated('<map class="', "я", 1_000_000, '"/>')
    yield "a long option", "/v1/pairs", repeated('{"detail":"', "я", 1_000_000, '"}')
    yield "two stars", "/v1/overlap", encode(a=star(0, 0, 1_000), b=star(3, 1, 998))
    yield "a stack", "/v1/pairs?format=svg", encode(shapes=boxes(150, spacing=0))
    yield "a map", "/v1/import?solidLayers=ground", tile_map(100)
    yield "frames", STEP + "?format=svg", gas(100, steps=200, frameEvery=1)


def all_requests():
    for group in (pairs, questions, simulations, files, texts):
        yield from group()
