#!/usr/bin/env python3
"""Times whole requests to Hitbox beside the Python script that would do the same job, and prints a Markdown table.

    scripts.py [JAR]

It starts the jar on loopback. Both sides begin with the same bytes, take turns, and must find as many rows.
Needs numpy, pandas, pyarrow, pyproj and shapely.
"""

import http.client
import io
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyproj
import shapely

TURNS = 30
DISCARDED_TURNS = 10
BOUNDARY = "part-ends-here"
rng = np.random.default_rng(1)


@dataclass(frozen=True)
class Job:
    """A request that is answered in CSV, and a script that returns the number of rows in that answer."""

    name: str
    peer: str
    path: str
    files: dict[str, bytes]
    script: Callable[[], int]


def csv(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False).encode()


def wkt_table(shapes: np.ndarray) -> bytes:
    return csv(pd.DataFrame({"name": np.arange(len(shapes)), "wkt": shapely.to_wkt(shapes, rounding_precision=6)}))


def read(file: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(file))


def outlines(count: int) -> bytes:
    """Star-shaped polygons of 8 to 47 vertices, of which each meets one or two others."""

    def star(vertices: int) -> shapely.Polygon:
        directions = np.exp(2j * np.pi * np.arange(vertices) / vertices)
        ring = complex(*rng.uniform(0, 80 * count**0.5, 2)) + directions * rng.uniform(20, 40, vertices)
        return shapely.Polygon(np.column_stack([ring.real, ring.imag]))

    return wkt_table(np.array([star(vertices) for vertices in rng.integers(8, 48, count)]))


def places(count: int) -> np.ndarray:
    return rng.uniform([10, 50], [11, 51], (count, 2)).round(6)


def place_table(count: int) -> bytes:
    return csv(pd.DataFrame(places(count), columns=["lon", "lat"]))


def districts(count: int) -> bytes:
    """Voronoi cells, with about 30 vertices each."""
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(places(count))))
    return wkt_table(shapely.segmentize(shapely.intersection(cells, shapely.box(10, 50, 11, 51)), 0.005))


def meeting(shapes: np.ndarray, predicate: str | None) -> tuple[np.ndarray, np.ndarray]:
    first, second = shapely.STRtree(shapes).query(shapes, predicate)
    return shapes[first[first < second]], shapes[second[first < second]]


def polygon_jobs() -> Iterator[Job]:
    file = outlines(9_000)

    def pairs() -> tuple[np.ndarray, np.ndarray]:
        return meeting(shapely.from_wkt(read(file)["wkt"].to_numpy()), "intersects")

    def similar() -> int:
        first, second = pairs()
        shared = shapely.area(shapely.intersection(first, second))
        return int(np.sum(shared >= 0.1 * (shapely.area(first) + shapely.area(second) - shared)))

    def plain() -> int:
        return len(pairs()[0])

    yield Job("which of 9,000 outlines meet, from WKT", "Shapely", "pairs?touching=include", {"shapes": file}, plain)
    yield Job("their IoU", "Shapely", "pairs?minIou=0.1&fields=iou", {"shapes": file}, similar)


def box_jobs() -> Iterator[Job]:
    corners = rng.uniform(0, 630, (100_000, 2))
    boxes = pa.table(dict(zip(["minX", "minY", "maxX", "maxY"], [*corners.T, *(corners + 1).T], strict=True)))
    stream = io.BytesIO()
    with pa.ipc.new_stream(stream, boxes.schema) as writer:
        writer.write_table(boxes)

    def overlaps() -> int:
        return len(meeting(shapely.box(*pa.ipc.open_stream(stream.getvalue()).read_all().columns), None)[0])

    yield Job("which of 100,000 boxes meet, from Arrow", "Shapely", "pairs?", {"shapes": stream.getvalue()}, overlaps)

    labels = pd.DataFrame(rng.uniform([0, 0, 40, 40], [200, 200, 90, 90], (200_000, 4)).round(3), columns=[*"xywh"])
    file = csv(labels.assign(image=labels.index // 20))

    def duplicates() -> int:
        table = read(file).reset_index()
        both = table.merge(table, on="image").query("index_x < index_y")
        width, height = (
            np.minimum(both[f"{at}_x"] + both[f"{size}_x"], both[f"{at}_y"] + both[f"{size}_y"])
            - np.maximum(both[f"{at}_x"], both[f"{at}_y"])
            for at, size in ("xw", "yh")
        )
        shared = width.clip(lower=0) * height.clip(lower=0)
        return int(np.sum(shared >= 0.3 * (both.w_x * both.h_x + both.w_y * both.h_y - shared)))

    path = "pairs?groupColumn=image&minIou=0.3&fields=iou"
    yield Job("the IoU of 200,000 boxes in 10,000 images, from CSV", "pandas", path, {"shapes": file}, duplicates)


def place_jobs(zones: bytes) -> Iterator[Job]:
    many, sites = place_table(100_000), place_table(5_000)
    utm = pyproj.Transformer.from_crs(4326, 32632, always_xy=True)

    def join() -> int:
        tree = shapely.STRtree(shapely.points(read(many).to_numpy()))
        return len(tree.query(shapely.from_wkt(read(zones)["wkt"].to_numpy()), "intersects")[0])

    def nearest() -> int:
        targets, queries = (shapely.points(*utm.transform(*read(file).to_numpy().T)) for file in (sites, many))
        return len(shapely.STRtree(targets).query_nearest(queries, return_distance=True, all_matches=False)[1])

    yield Job(
        "100,000 points into 1,000 districts",
        "Shapely",
        "pairs?fields=b.name",
        {"shapes": many, "against": zones},
        join,
    )
    path = "nearest?coordinates=lonlat&fields=distance"
    yield Job(
        "their nearest of 5,000 sites, in metres", "PROJ, Shapely", path, {"shapes": sites, "queries": many}, nearest
    )


def scene_jobs(zones: bytes) -> Iterator[Job]:
    """The script keeps its index and its prepared polygons, as the service does for a named scene."""
    polygons = shapely.from_wkt(read(zones)["wkt"].to_numpy())
    shapely.prepare(polygons)
    tree = shapely.STRtree(polygons)

    def locate(points: np.ndarray) -> int:
        point, polygon = tree.query(shapely.points(points))
        return int(np.sum(shapely.intersects_xy(polygons[polygon], points[point])))

    file, one, path = place_table(10_000), np.array([[10.5, 50.5]]), "pairs?against=zones"
    yield Job(
        "10,000 points into them as a named scene",
        "Shapely",
        path,
        {"shapes": file},
        lambda: locate(read(file).to_numpy()),
    )
    yield Job(
        "one point, which the script has in memory",
        "Shapely",
        path,
        {"shapes": b"x,y\n10.5,50.5\n"},
        lambda: locate(one),
    )


def race(job: Job, port: int) -> str:
    part = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="%s"; filename="file"\r\n\r\n'
    body = b"".join((part % name).encode() + file + b"\r\n" for name, file in job.files.items())
    body += f"--{BOUNDARY}--\r\n".encode()
    headers = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
    connection = http.client.HTTPConnection("127.0.0.1", port)
    turns = []
    for _ in range(TURNS):
        start = time.perf_counter()
        connection.request("POST", f"/v1/{job.path}&format=csv", body, headers)
        answer = connection.getresponse().read()
        middle = time.perf_counter()
        rows = job.script()
        end = time.perf_counter()
        if answer.count(b"\n") != rows + 1:
            sys.exit(f"{job.name}: the script has {rows} rows, and the answer differs: {answer[:300]!r}")
        turns.append((1000 * (middle - start), 1000 * (end - middle), (end - middle) / (middle - start)))
    ours, theirs, ratio = (statistics.median(column) for column in zip(*turns[DISCARDED_TURNS:], strict=True))
    return f"| {job.name} | {job.peer} | {ours:.2f} | {theirs:.2f} | {ratio:.2f}× |"


def main(jar: str = "target/hitbox.jar") -> None:
    zones = districts(1_000)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "zones.csv").write_bytes(zones)
        settings = [
            "--server.address=127.0.0.1",
            f"--server.port={port}",
            f"--hitbox.scenes.zones.files={folder}/zones.csv",
        ]
        service = subprocess.Popen(["java", "-Xmx1g", "-jar", jar, *settings], stdout=subprocess.DEVNULL)
        try:
            retries = ["--retry", "60", "--retry-delay", "1", "--retry-all-errors"]
            subprocess.run(
                ["curl", "-sf", *retries, f"http://127.0.0.1:{port}/readyz"], check=True, capture_output=True
            )
            print("| job | script in | Hitbox | script | ratio |\n|---|---|--:|--:|--:|")
            for job in (*polygon_jobs(), *box_jobs(), *place_jobs(zones), *scene_jobs(zones)):
                print(race(job, port), flush=True)
        finally:
            service.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
