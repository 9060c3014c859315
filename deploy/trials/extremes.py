"""Dense, long and deep requests on every route and format, as (name, path, body[, headers])."""

import json

from bodies import (
    FORM, arrow, box, boxes, circle, coco, compound, encode, form, gas, geojson, lattice, movers, places, polygon, repeated,
    ring, squares, star, table, tile_map, wkt,
)
from datasets import archives, earth, scenes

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
    for solver in ("discrete", "textbook", "continuous", "rigid"):
        yield "20,000 stacked bodies", f"{STEP}?solver={solver}&events=true", gas(20_000, spacing=0.01)
        yield "250,000 bodies", f"{STEP}?solver={solver}", gas(250_000)
        yield "endless events", f"{STEP}?solver={solver}&events=true", gas(2_000, spacing=1.2, steps=1_000_000)
    for kind in ("json", "ndjson", "svg"):
        yield "endless frames", f"{STEP}?format={kind}", gas(2_000, steps=1_000_000, frameEvery=1)


def outlines():
    crowd, grid = compound(boxes(20_000, spacing=0.5)), lattice(700)
    long, rough, tangle = polygon(ring(200_000)), polygon(ring(200_000, wobble=50)), ring(20_001, step=9_000)
    ray, mover = {"origin": [-500, 1], "direction": [1, 0]}, {"shape": circle(-500, 1), "delta": [999, 0]}
    for name, shape in {"20,000 parts": crowd, "a lattice": grid, "a long outline": long, "a rough outline": rough}.items():
        yield name, "/v1/overlap", encode(a=shape, b=compound(shape.get("parts", [shape]), x=0.3, angleDegrees=1))
        yield name, "/v1/overlap?format=svg", encode(a=shape, b=circle(1, 1))
        yield name, "/v1/pairs?fields=region", encode(shapes=[shape, compound(shape.get("parts", [shape]), x=0.3)])
        yield name, "/v1/raycast", encode(shapes=[shape], rays=[ray] * 1_000)
        yield name, "/v1/move", encode(shapes=[shape], moves=[mover, {**mover, "shape": shape}])
        yield name, STEP, encode(solver="rigid", steps=10, bodies=[{"shape": shape}, {"shape": circle(1, 1)}])
    yield "5,000 stacked discs", "/v1/overlap", encode(a=compound([circle(*at) for at in places(5_000, 0.01)]), b=box(0, 0))
    yield "endless parts", "/v1/overlap", repeated('{"a":{"type":"compound","parts":[', BOX + ",", 3_000_000, "")
    yield "a tangle", "/v1/overlap?invalid=repair", encode(a=polygon(tangle), b=box(0, 0))
    yield "a tangle in GeoJSON", "/v1/import", geojson([tangle])
    yield "200 small tangles", "/v1/import", wkt([ring(301, step=140) + [[100, 0]]] * 200)


def jobs():
    stack, scene, long_id = boxes(20_000, spacing=0), boxes(300_000), "n" * 100_000
    for name, shapes in {"20,000 stacked boxes": stack, "300,000 boxes": scene}.items():
        for query in ("fields=iou,region", "detail=shapes", "minArea=0.1&format=arrow"):
            yield name, "/v1/pairs?" + query, encode(shapes=shapes)
        yield name, "/v1/pairs?match=greedy", encode(shapes=shapes, against=shapes)
        for query in ("", "&format=svg"):
            yield name, "/v1/suppress?minIou=0.5" + query, encode(shapes=shapes)
            yield name, "/v1/separate?clearance=0.1" + query, encode(shapes=shapes)
    yield "none is suppressed", "/v1/suppress?minIou=0.9999999", encode(shapes=boxes(20_000, spacing=0.002))
    yield "stacked stars", "/v1/separate", encode(shapes=[star(i, 0, 2_000) for i in range(100)])
    yield "no room", "/v1/separate", encode(shapes=boxes(5_000), bounds={"minX": 0, "minY": 0, "maxX": 9, "maxY": 9})
    for kind in ("json", "csv", "arrow"):
        yield "long ids", f"/v1/pairs?format={kind}", encode(shapes=[box(0, 0, id=long_id)] * 200)


def motion():
    wall = box(-1e6, -2, width=2e6)
    for query in ("", "?format=svg"):
        yield "5,000 stacked movers", "/v1/paths" + query, encode(movers=movers(5_000, 3, spacing=0))
        yield "500,000 legs", "/v1/paths" + query, encode(movers=movers(5_000, 100, turn=20))
    yield "endless turns", "/v1/paths", encode(movers=movers(20, 2, turn=1e12, spacing=0.3))
    yield "endless precision", "/v1/paths?precision=1e-13&clearance=0.1", encode(movers=movers(200, 9, turn=170))
    yield "one long path", "/v1/paths", encode(movers=movers(1, 400_000), obstacles=[wall, *boxes(50, 0.3)])
    passing = [{"shape": box(-5, 0), "delta": [9, 0]}] * 5_000
    yield "all pass all", "/v1/move?response=pass", encode(shapes=boxes(5_000, spacing=0), moves=passing)
    character = {"up": [0, 1], "stepHeight": 1e9, "snapDistance": 1e9}
    walks = [{"shape": box(x, y), "delta": [1e6, -1]} for x, y in places(5_000, 4)]
    yield "long walks", "/v1/move", encode(shapes=boxes(50_000), moves=walks, character=character)


def rigid():
    chain = [{"type": "revolute", "a": i % 2_000, "b": (i + 1) % 2_000} for i in range(300_000)]
    yield "300,000 joints", STEP, gas(2_000, solver="rigid", steps=100, joints=chain)
    zones = [{"shape": box(0, 0, width=999, height=999), "acceleration": [0, 1]}] * 20_000
    yield "20,000 zones", STEP, gas(5_000, solver="rigid", steps=9, zones=zones, events=True)
    stars = [{"shape": star(i, 0, 2_000), "degreesPerSecond": 1e6} for i in range(40)]
    yield "spinning stars", STEP, encode(solver="rigid", steps=100, bodies=stars)
    yield "long data in every frame", STEP, encode(steps=300_000, frameEvery=1, bodies=[{"shape": circle(0, 0, data="n" * 20_000)}])
    for solver in ("discrete", "rigid"):
        for count, size, steps in ((100_000, 30, 1), (100, 30_000, 1), (1_000, 16, 1_000_000)):
            variants = [{"body": 0, "velocity": [i, 1]} for i in range(count)]
            body = gas(size, solver=solver, steps=steps, variants=variants)
            yield f"{count:,} variants of {size:,} {solver} bodies", "/v1/simulation/batch", body


def formats():
    for name, body in {"GeoJSON": geojson(squares(200_000)), "WKT": wkt(squares(300_000)), "COCO": coco(300_000)}.items():
        yield "much " + name, "/v1/import", body
        yield "much " + name, "/v1/pairs?geometry=segmentation", body
    feature = '{"type":"Feature","geometry":null,"properties":{"note":"%s"}},' % ("n" * 1000)
    yield "long properties", "/v1/import", repeated('{"type":"FeatureCollection","features":[', feature, 200_000, "")
    yield "endless coordinates", "/v1/import", repeated('{"type":"MultiPolygon","coordinates":[', "[[[1,2]]],", 20_000_000, "")
    yield "coordinates before the type", "/v1/import", repeated('{"coordinates":[', "[1,2],", 30_000_000, "")
    yield "an endless mask", "/v1/import?geometry=segmentation", repeated('[{"image_id":1,"segmentation":[[', "1,", 99_000_000, "")
    yield "endless images", "/v1/import", repeated('{"annotations":[],"images":[', '{"id":1,"file_name":"a"},', 9_000_000, "")
    yield "deep WKT", "/v1/import?geometryColumn=wkt", repeated('wkt\n"', "GEOMETRYCOLLECTION(", 50_000, 'POINT(1 2)"\n')
    yield "WKB that claims 2^31 points", "/v1/import?geometryColumn=wkb", b"wkb\n0102000000FFFFFF7F" + b"00" * 32 + b"\n"
    yield "deep WKB", "/v1/import?geometryColumn=wkb", repeated("wkb\n", "010700000001000000", 50_000, "\n")
    yield "350,000 Arrow batches", "/v1/import", arrow(350_000)
    yield "an Arrow message that claims 2 GB", "/v1/import", b"\xff\xff\xff\xff\xf8\xff\xff\x7f" + bytes(1_000)
    checks = b"\1\0\0\0\0\0\0\0"
    for orientation in ("orthogonal", "isometric", "hexagonal"):
        yield f"250,000 {orientation} tiles", "/v1/import?solidLayers=ground&merge=true", tile_map(500, orientation)
    yield "a chessboard", "/v1/import?solidLayers=ground&merge=true", tile_map(701, pattern=checks)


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
    yield "a lattice", "/v1/overlap", encode(a=lattice(60), b=box(0, 0))
    yield "a tangle", "/v1/import", geojson([ring(201, step=90)])
    yield "a merged map", "/v1/import?solidLayers=ground&merge=true", tile_map(60, "hexagonal")
    yield "a stack", "/v1/separate", encode(shapes=boxes(300, spacing=0))
    yield "a stack", "/v1/paths", encode(movers=movers(150, 3, spacing=0))
    yield "a stack", STEP, gas(300, spacing=0.01, solver="rigid")
    yield "variants", "/v1/simulation/batch", gas(100, variants=[{"body": 0, "velocity": [1, 1]}] * 200)
    yield "frames", STEP + "?format=svg", gas(100, steps=200, frameEvery=1)


GROUPS = {
    group.__name__: group
    for group in (
        pairs, questions, simulations, outlines, jobs, motion, rigid, formats, files, texts, archives, earth, scenes, swarms,
    )
}
