"""Writes the Arrow samples in ../fuzz/arrow, which are ArrowSourceTest's input and the fuzzer's seeds.

Needs pyarrow, pandas, polars and shapely.
"""
import datetime
import decimal
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import shapely

FOLDER = Path(__file__).resolve().parent.parent / "fuzz" / "arrow"
BOXES = {"x": [1.0, 5.5], "y": [2.0, -6.0], "width": [3.0, 7.0], "height": [4.0, 0.25]}


def write(name, *tables, new=pa.ipc.new_stream, **options):
    with new(FOLDER / name, tables[0].schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        for table in tables:
            writer.write_table(table)


def encoded(indices, names):
    return pa.table({"x": [0] * len(indices), "y": [0] * len(indices),
                     "layer": pa.DictionaryArray.from_arrays(pa.array(indices, pa.uint8()), names)})


write("boxes.arrows", pa.table(BOXES))
write("boxes.arrow", pa.table(BOXES), new=pa.ipc.new_file)
write("batches.arrows", pa.table(BOXES).slice(0, 0), pa.table(BOXES),
      pa.table({"x": [None, 1.0], "y": [None, 2.0], "width": [None, -3.0], "height": [float("nan"), 4.0]}))
write("pandas.arrows", pa.Table.from_pandas(pd.DataFrame({
    "id": ["é", None, "c"], "image": pd.Categorical(["a.jpg", "b.jpg", "a.jpg"]), "layer": [7, None, 7],
    "xmin": [1, None, 0], "ymin": [2, None, 0], "xmax": [4, None, 1], "ymax": [6, None, 1], "conf": [.5, None, .25]})))
write("types.arrows", pa.table({
    "nothing": pa.nulls(2),
    "owner": [{"name": "a", "tags": ["b"]}, None],
    "x": pa.array([decimal.Decimal("-1.25"), decimal.Decimal("3.00")], pa.decimal128(9, 2)),
    "choice": pa.UnionArray.from_dense(pa.array([0, 1], pa.int8()), pa.array([0, 0], pa.int32()), [pa.array([1]), pa.array(["a"])]),
    "y": pa.array([200, 1], pa.uint8()),
    "id": pa.array(["short", "longer than twelve bytes"], pa.string_view()),
    "runs": pa.RunEndEncodedArray.from_arrays([2], [5]),
    "radius": pa.array([.5, 2], pa.float32()),
    "layer": pa.array([datetime.datetime(2024, 5, 1, 12, 0, 0, 500_000), None], pa.timestamp("ms")),
    "day": [datetime.date(2024, 5, 1), None],
    "seen": [True, False],
    "big": pa.array([2 ** 64 - 1, 0], pa.uint64())}))
write("lists.arrows", pa.table({
    "bbox": pa.array([[4, 3, 2, 1], None], pa.list_(pa.float64(), 4)),
    "outline": pa.array([[[0, 0], [4.5, 0], [0, 3]], []], pa.large_list(pa.list_(pa.float64())))}))
write("wkb.arrows", pa.table({"geometry": [shapely.Polygon([(0, 0), (4.5, 0), (0, 3)]).wkb, None]}))
write("deltas.arrows", encoded([0], ["a"]), encoded([1, 0], ["a", "b"]), encoded([0], ["c"]), emit_dictionary_deltas=True)
write("shared.arrows", pa.table({
    **{name: pa.array([1] * 300, pa.int8()) for name in BOXES},
    "id": pa.DictionaryArray.from_arrays(pa.array([0] * 300, pa.int8()), ["a" * 1000])}))
write("zstd.arrows", pa.table(BOXES), compression="zstd")
write("lz4.arrow", pa.table(BOXES), new=pa.ipc.new_file, compression="lz4")
write("half.arrows", pa.table({"x": pa.array([1], pa.float32()).cast(pa.float16()), "y": [1]}))
write("bad-struct.arrows", pa.table({"place": [{"x": 1, "y": 2}]}))
write("primary.arrows", pa.table({"geometry": [shapely.Point(1, 2).wkb], "site": [shapely.Point(3, 4).wkb]},
                                 metadata={"geo": '{"version": "1.0.0", "columns": {}, "primary_column": "site"}'}))
native = pa.field("outline", pa.list_(pa.list_(pa.float64(), 2)), metadata={"ARROW:extension:name": "geoarrow.linestring"})
write("native.arrows", pa.table([[0], [0], [[[0, 0], [1, 1]]]], schema=pa.schema([("x", pa.int8()), ("y", pa.int8()), native])))
write("bad-cell.arrows", pa.table(BOXES), pa.table({**BOXES, "y": [0, float("inf")]}))

frame = pl.DataFrame({"id": ["longer than twelve bytes", None], "layer": pl.Series(["a", "b"], dtype=pl.Categorical), **BOXES})
frame.write_ipc_stream(FOLDER / "polars.arrows")
frame.write_ipc(FOLDER / "polars.arrow")
write("duration.arrows", pa.table({"x": pa.array([1500], pa.duration("ms")), "y": pa.array([-2], pa.duration("s"))}))
