"""Writes samples into ../fuzz/arrow as each tool saves them by default.

Needs pyarrow, pandas, polars and geopandas.
"""

import uuid
from pathlib import Path

import geopandas as gpd
import pandas as pd
import polars as pl
import pyarrow as pa
import shapely

FOLDER = Path(__file__).resolve().parent.parent / "fuzz" / "arrow"
GEOMETRIES = {
    "point": "POINT (1 2.5)",
    "linestring": "LINESTRING (0 0, 1 2.5)",
    "polygon": "POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1))",
    "multipoint": "MULTIPOINT Z (0 0 7, 1 2.5 7)",
    "multilinestring": "MULTILINESTRING ((0 0, 1 2.5), (3 3, 4 4))",
    "multipolygon": "MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5 5, 6 5, 5 6, 5 5)))",
}


def write(name: str, table: pa.Table) -> None:
    with pa.ipc.new_stream(FOLDER / name, table.schema) as writer:
        writer.write_table(table)


for kind, wkt in GEOMETRIES.items():
    frame = gpd.GeoDataFrame(geometry=[shapely.from_wkt(wkt), None])
    for layout, interleaved in (("xy", True), ("struct", False)):
        write(f"{kind}-{layout}.arrows", pa.table(frame.to_arrow(geometry_encoding="geoarrow", interleaved=interleaved)))

places = gpd.GeoDataFrame(geometry=[shapely.box(0, 0, 2, 2), shapely.box(1, 1, 3, 3)], crs="EPSG:4326")
places.to_feather(FOLDER / "geopandas.feather")
write("geopandas.arrows", pa.table(places.to_arrow()))

# The columns are longer than an LZ4 block, so that the blocks refer to each other. It is too long for a fuzzer's seed.
rows = 20_000
long = {"x": [i % 100 for i in range(rows)], "y": [0.5] * rows, "layer": pd.Categorical(["a", "b"] * (rows // 2))}
pd.DataFrame(long).to_feather(Path(__file__).with_name("pandas.feather"))

tiles = {"x": [0.1 * i for i in range(30)], "y": [0.7] * 30, "w": [0.1] * 30, "h": [0.1] * 30}
write("float32.arrows", pa.Table.from_pandas(pd.DataFrame(tiles, dtype="float32")))
write("uuid.arrows", pa.table({"id": pa.array([uuid.UUID(int=2**127 + 1).bytes], pa.uuid()), "x": [1], "y": [2]}))

unusual = {"x": [1], "y": [2], "id": pl.Series([2**100], dtype=pl.Int128), "spans": pl.Series([[1]], dtype=pl.List(pl.Duration))}
pl.DataFrame(unusual).write_ipc(FOLDER / "polars-zstd.arrow", compression="zstd")
