"""Requests with zips, labels, places, tracks, Arrow files and named scenes: usual ones, and extreme ones."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bodies import FORM, box, boxes, circle, corners, encode, form, gas, geojson, movers, places, repeated, star, table

# A path and a body, perhaps followed by headers. An extreme request has its name first.
Request = tuple[Any, ...]

ARROW_FILES = Path(__file__).resolve().parents[2] / "src/test/resources/fuzz/arrow"
YOLO = "columns=yolo&groupColumn=_file"
STEP = "/v1/simulation/step"


def zipped(entries: Iterable[tuple[str, bytes]]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        for name, content in entries:
            files.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def labels(images: int, each: int) -> bytes:
    rows = "".join(
        f"{i % 3} {x % 0.8 + 0.1:.4f} {y % 0.8 + 0.1:.4f} 0.1 0.1\n" for i, (x, y) in enumerate(places(each))
    )
    return zipped((f"labels/image{i}.txt", rows.encode()) for i in range(images))


def degrees(x: float, y: float) -> list[float]:
    return [round(10 + x / 100, 6), round(50 + y / 100, 6)]


def sites(count: int, spacing: float = 2) -> bytes:
    rows = (f"s{i},{lon},{lat}\n" for i, (lon, lat) in enumerate(degrees(*at) for at in places(count, spacing)))
    return ("name,lon,lat\n" + "".join(rows)).encode()


def zones(count: int) -> bytes:
    return geojson([[degrees(*corner) for corner in corners(x, y)] for x, y in places(count, 1)])


def sequence(count: int) -> bytes:
    return b"".join(encode(**feature) + b"\n" for feature in json.loads(zones(count))["features"])


def tracks(count: int, waypoints: int, spacing: float = 2) -> bytes:
    starts = list(enumerate(places(count, spacing)))
    rows = (f"m{i},{t},{x + t % 2 * 3},{y + t % 3}\n" for t in range(waypoints) for i, (x, y) in starts)
    return ("id,time,x,y\n" + "".join(rows)).encode()


def write_scenes(folder: Path, version: int = 0) -> list[str]:
    """Writes the named scenes, or replaces them by renaming, and returns their settings."""
    for name, content in {"zones": zones(5_000 + version), "level": table(20_000 + version)}.items():
        (folder / "next").write_bytes(content)
        (folder / "next").replace(folder / name)
    settings = [f"zones.files={folder}/zones", "zones.options=coordinates=lonlat", f"level.files={folder}/level"]
    return ["--hitbox.scene-refresh=1s", *[f"--hitbox.scenes.{setting}" for setting in settings]]


GOOD: list[Request] = [
    (f"/v1/pairs?{YOLO}&match=optimal", form(("shapes", labels(20, 8)), ("against", labels(20, 9))), FORM),
    (f"/v1/suppress?{YOLO}&minIou=0.3&format=arrow", labels(20, 30)),
    ("/v1/pairs?coordinates=lonlat&fields=area,b.n&format=geojson", sequence(100)),
    ("/v1/nearest?coordinates=lonlat&k=2&format=csv", form(("shapes", sites(300)), ("queries", sites(200))), FORM),
    ("/v1/paths?radius=0.5", tracks(20, 5)),
    *[("/v1/import", (ARROW_FILES / name).read_bytes()) for name in ("lz4.arrow", "polars-zstd.arrow", "wkb.arrows")],
    ("/v1/pairs?against=zones&fields=b.n&format=csv", sites(1_000)),
    ("/v1/pairs?against=zones&clearance=500", sites(1)),
    ("/v1/raycast?shapes=level", encode(rays=[{"origin": [0, i], "direction": [3, 1]} for i in range(50)])),
    ("/v1/move?shapes=level", encode(moves=[{"shape": box(i, -2), "delta": [3, 9]} for i in range(20)])),
    ("/v1/paths?obstacles=level", encode(movers=movers(10, 4))),
    (STEP, encode(solver="rigid", steps=20, gravity=[0, 9], obstacles="level", bodies=[{"shape": circle(9, -1)}])),
]


def archives() -> Iterator[Request]:
    yield "900 files of labels", f"/v1/pairs?{YOLO}&fields=iou", labels(900, 400)
    yield "60,000 entries", f"/v1/pairs?{YOLO}", labels(60_000, 1)
    yield (
        "entries that unpack to 1 GB",
        f"/v1/import?{YOLO}",
        zipped((f"{i}.txt", b"0 .5 .5 .1 .125\n" * 2**22) for i in range(16)),
    )
    yield "one long label", "/v1/import?columns=yolo", repeated("0", " 0.5", 50_000_000, "\n")
    yield "a long sequence", "/v1/pairs?fields=a.n,b.n&format=geojson", sequence(200_000)
    yield "a long wrapped outline", "/v1/import", repeated("LINESTRING (\n", "1 2,\n", 40_000_000, "3 4)\n")
    yield "900,000 waypoints", "/v1/paths?radius=0.5", tracks(3_000, 300)
    yield "5,000 stacked tracks", "/v1/paths?radius=0.5", tracks(5_000, 3, spacing=0)
    stack = boxes(1_500, spacing=0.01)
    yield "all may match all", "/v1/pairs?match=optimal", encode(shapes=stack, against=stack)


def earth() -> Iterator[Request]:
    lonlat = "coordinates=lonlat"
    yield "300,000 places, all near", f"/v1/pairs?{lonlat}&clearance=2e7", sites(300_000)
    yield (
        "all are nearest",
        f"/v1/nearest?{lonlat}&k=9999",
        form(("shapes", sites(9_999)), ("queries", sites(9_999))),
        FORM,
    )
    discs = [circle(x, y - 30, radius=3e6) for x, y in places(1_000)]
    for query in ("fields=area,distance", "format=geojson", "format=svg"):
        yield "continental circles", f"/v1/pairs?{lonlat}&{query}", encode(shapes=discs)
    spikes = [[[x / 4 + east, y / 4] for x, y in star(0, 0, 10_000)["points"]] for east in (-90, 90)]
    far = [{"type": "polygon", "points": points} for points in spikes]
    yield "two stars half the Earth apart", f"/v1/overlap?{lonlat}", encode(a=far[0], b=far[1])


def scenes() -> Iterator[Request]:
    yield "500,000 points", "/v1/pairs?against=zones&format=csv", sites(500_000, spacing=0.1)
    yield "all zones are near", "/v1/pairs?against=zones&clearance=1e6&fields=distance", sites(20_000, spacing=0.5)
    yield "each covers the level", "/v1/pairs?against=level", encode(shapes=[box(0, 0, width=999, height=999)] * 5_000)
    for query in ("format=svg", "clearance=1e6", "detail=shapes&format=geojson"):
        yield "the level itself", f"/v1/pairs?shapes=level&{query}", b""
    yield "no room", "/v1/separate?obstacles=level&clearance=1", encode(shapes=boxes(5_000))
    for solver in ("continuous", "rigid"):
        yield "bodies in its walls", f"{STEP}?obstacles=level", gas(10_000, solver=solver, steps=1_000_000)
