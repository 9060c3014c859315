"""Seeded request bodies."""

import base64
import gzip
import json
import math
import random
import zlib
from pathlib import Path


def encode(**members):
    return json.dumps(members, separators=(",", ":")).encode()


def places(count, spacing=2):
    rng, side = random.Random(count), spacing * math.sqrt(count)
    return [(round(rng.uniform(0, side), 3), round(rng.uniform(0, side), 3)) for _ in range(count)]


def box(x, y, **more):
    return {"type": "aabb", "x": x, "y": y, "width": 1, "height": 1, **more}


def circle(x, y, **more):
    return {"type": "circle", "x": x, "y": y, "radius": 0.5, **more}


def star(x, y, vertices):
    turns = ((2 * math.pi * i / vertices, 100 if i % 2 else 10) for i in range(vertices))
    points = [[round(x + r * math.cos(turn), 5), round(y + r * math.sin(turn), 5)] for turn, r in turns]
    return {"type": "polygon", "points": points}


def ring(vertices, step=1, wobble=0):
    """With a step above 1, the outline crosses itself all over."""
    turns = ((2 * math.pi * i * step / vertices, 100 + wobble * (i % 2)) for i in range(vertices))
    return [[round(r * math.cos(turn), 7), round(r * math.sin(turn), 7)] for turn, r in turns]


def polygon(points):
    return {"type": "polygon", "points": points}


def compound(parts, **more):
    return {"type": "compound", "parts": parts, **more}


def lattice(bars):
    """Its union has a hole for every two bars that cross."""
    across = [box(0, 2 * i, width=2 * bars) for i in range(bars)]
    return compound(across + [box(2 * i, 0, height=2 * bars) for i in range(bars)])


def movers(count, legs, turn=0, spacing=2):
    def path(x, y):
        return [{"time": t, "x": x + 3 * (t % 2), "y": y + t % 3, "angleDegrees": turn * t} for t in range(legs + 1)]

    return [{"shape": box(-0.5, -0.5), "path": path(x, y)} for x, y in places(count, spacing)]


def boxes(count, spacing=2):
    return [box(x, y) for x, y in places(count, spacing)]


def gas(count, spacing=2, **options):
    bodies = [{"shape": circle(x, y), "velocity": [y % 3 - 1, x % 3 - 1]} for x, y in places(count, spacing)]
    side = spacing * math.sqrt(count) + 1
    return encode(bodies=bodies, bounds={"minX": -1, "minY": -1, "maxX": side, "maxY": side}, **options)


def table(count):
    return ("id,x,y,width,height\n" + "".join(f"b{i},{x},{y},1,1\n" for i, (x, y) in enumerate(places(count)))).encode()


def corners(x, y):
    return [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]


def geojson(rings):
    geometries = ({"type": "Polygon", "coordinates": [points]} for points in rings)
    features = [{"type": "Feature", "properties": {"n": i}, "geometry": one} for i, one in enumerate(geometries)]
    return encode(type="FeatureCollection", features=features)


def wkt(rings):
    cells = (",".join(f"{x} {y}" for x, y in points) for points in rings)
    return ("geometry\n" + "".join(f'"POLYGON (({cell}))"\n' for cell in cells)).encode()


def squares(count):
    return [corners(x, y) for x, y in places(count)]


def coco(count, images=10):
    def annotation(i, x, y):
        where = {"bbox": [x, y, 1, 1], "segmentation": [sum(corners(x, y)[:4], [])]}
        return {"id": i, "image_id": i % images, "category_id": i % 3, "score": x % 1, **where}

    return encode(images=[], annotations=[annotation(i, x, y) for i, (x, y) in enumerate(places(count))])


def arrow(batches):
    """An IPC stream whose one record batch, of two boxes, is repeated."""
    stream = (Path(__file__).resolve().parents[2] / "src/test/resources/fuzz/arrow/boxes.arrows").read_bytes()
    schema_end = 8 + int.from_bytes(stream[4:8], "little")
    return stream[:schema_end] + stream[schema_end:-8] * batches + stream[-8:]


def repeated(before, item, count, after):
    """Gzipped, so that a few kilobytes stand for a huge body."""
    return gzip.compress((before + item * count + after).encode(), 1)


def tile_map(side, orientation="orthogonal", pattern=b"\1\0\0\0"):
    tiles = (pattern * side * side)[: 4 * side * side]
    cells = base64.b64encode(zlib.compress(tiles, 1)).decode()
    size = f'width="{side}" height="{side}"'
    return (
        f'<map orientation="{orientation}" {size} tilewidth="8" tileheight="8" hexsidelength="4">'
        '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>'
        f'<layer name="ground" {size}><data encoding="base64" compression="zlib">{cells}</data></layer></map>'
    ).encode()


FORM = {"Content-Type": "multipart/form-data; boundary=cut"}


def form(*parts):
    head = '--cut\r\nContent-Disposition: form-data; name="%s"; filename="file"\r\n\r\n'
    return b"".join((head % name).encode() + content + b"\r\n" for name, content in parts) + b"--cut--\r\n"


SMALL = encode(a=box(0, 0), b=circle(1, 1))
