"""What Spark's executors do. Each function is for `mapInArrow`, and takes the batches last."""

import gc
import hashlib
import os
import pickle
import sys
import tempfile
import zipimport
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from . import _engine
from ._errors import Error

Batches = Iterable[Any]


class Place(NamedTuple):
    """Where a partition stands among those that have rows, and what it held."""

    position: int
    fingerprint: str


def fingerprint(digest: bytes) -> str:
    return hashlib.sha256(digest).hexdigest()[:32]


def pack(token: str, names: list[str], forgotten: list[str], batches: Batches) -> Iterator[Any]:
    for old in forgotten:
        for file in _folder().glob(f"logitude-{old}-*"):
            file.unlink(missing_ok=True)
    yield from _reply(_task().partitionId(), lambda: _packed(token, names, batches))


def serve(token: str, places: dict[int, Place], task: bytes, batches: Batches) -> Iterator[Any]:
    """Gives no reply for a partition whose file is not here."""
    for partition in [p for batch in batches for p in batch.column(0).to_pylist()]:
        yield from _served(token, places.get(partition), partition, task)


def pack_and_serve(
    token: str, names: list[str], places: dict[int, Place], task: bytes, batches: Batches
) -> Iterator[Any]:
    partition = _task().partitionId()
    if partition in places:
        _packed(token, names, batches)
        yield from _served(token, places[partition], partition, task)


def answer_rows(task: bytes, names: list[str], lines: Any, batches: Batches) -> Iterator[Any]:
    """A batch has the columns that `names` are for, and then those to hand on."""
    import pyarrow

    for batch in batches:
        inputs = batch.select(range(len(names)))
        found = _engine.answer_rows(task, names, _columns(inputs)).columns("rows")
        numbers = {column[0]: column[1] for column in found}
        if len(numbers.get("row", ())) == 0:
            continue
        answered = batch.select(range(len(names), batch.num_columns))
        answered = answered.take(numbers["row"].astype(np.int64))
        labels = lines.take(numbers["line"].astype(np.int64))
        for name in lines.column_names:
            values = (
                pyarrow.array(numbers[name], from_pandas=True)
                if name in numbers and name != "term"
                else labels[name].combine_chunks()
            )
            answered = answered.append_column(name, values)
        yield answered


def _packed(token: str, names: list[str], batches: Batches) -> bytes | None:
    """Writes the partition's file and gives its digest, unless it has no rows."""
    packer = _engine.PartitionPacker()
    # A task that fails or runs twice must not leave half a file under the real name.
    with tempfile.NamedTemporaryFile(dir=_folder(), prefix=f"logitude-{token}-") as file:
        for batch in batches:
            if batch.num_rows > 0:
                file.write(packer.add(names, _columns(batch)))
        if file.tell() == 0:
            return None
        file.write(packer.finish())
        file.flush()
        digest = packer.digest()
        with suppress(FileExistsError):
            os.link(file.name, _file(token, _task().partitionId(), fingerprint(digest)))
    return digest


def _served(token: str, place: Place | None, partition: int, task: bytes) -> Iterator[Any]:
    if place is None or not (file := _file(token, partition, place.fingerprint)).exists():
        return
    rows = np.memmap(file, mode="r")
    threads = _task().cpus()
    yield from _reply(
        partition, lambda: _engine.serve_partition(task, place.position, rows, threads)
    )


def _reply(partition: int, work: Callable[[], bytes | None]) -> Iterator[Any]:
    """The engine's errors go to the driver as they are. Spark would retry them, and bury them."""
    import pyarrow

    _shorten_the_next_task()
    reply = error = None
    try:
        reply = work()
    except Error as refusal:
        error = pickle.dumps(refusal)
    if reply or error:
        types = {"partition": pyarrow.int32(), "reply": pyarrow.binary(), "error": pyarrow.binary()}
        yield pyarrow.record_batch([[partition], [reply], [error]], pyarrow.schema(types))


def _shorten_the_next_task() -> None:
    """Between tasks a worker rereads each zip file that it has imported from, and collects garbage
    among all its modules. That takes several times as long as a pass over a million rows."""
    for path, importer in list(sys.path_importer_cache.items()):
        if isinstance(importer, zipimport.zipimporter):
            del sys.path_importer_cache[path]
    if gc.get_freeze_count() == 0:
        gc.collect()
        gc.freeze()


def _columns(batch: Any) -> list[_engine.Column]:
    return [column for _, column in _engine.arrow_columns(batch.__arrow_c_stream__())]


def _task() -> Any:
    from pyspark import TaskContext

    return TaskContext.get()


def _folder() -> Path:
    """Spark empties it when the executor ends."""
    return Path(os.environ.get("SPARK_LOCAL_DIRS", tempfile.gettempdir()).split(",")[0])


def _file(token: str, partition: int, held: str) -> Path:
    return _folder() / f"logitude-{token}-{partition}-{held}"
