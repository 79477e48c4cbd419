"""Self-play into files, on this machine's cores or on a cluster's. A file's games depend only on its seed."""

import os
import platform
import signal
import tempfile
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError, as_completed
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import psutil

from colosseum_survival.arena.events.cluster import connect
from colosseum_survival.arena.events.cluster_task import a_core
from colosseum_survival.arena.events.luggage import Luggage
from colosseum_survival.engine.nn.weights import LoadedWeights
from colosseum_survival.errors import InputError
from colosseum_survival.training.data.files import write_positions
from colosseum_survival.training.data.samples import Samples
from colosseum_survival.training.data.selfplay import SelfPlay
from colosseum_survival.training.progress import Progress

CHUNK = 20_000  # positions in a file


class Chunk(NamedTuple):
    path: Path
    positions: int
    nodes: int
    seed: int


_Played = Generator[tuple[Chunk, Samples], None, None]


def chunks_of(folder: Path, generation: int, positions: int, nodes: int, seed: int) -> list[Chunk]:
    """A run that was begun in format 1 keeps the files that it has."""
    chunks = []
    for index, start in enumerate(range(0, positions, CHUNK)):
        old = folder / f"positions-{generation}-{index}.npy"
        path, own_seed = old if old.exists() else old.with_suffix(".npz"), (seed * 1000 + generation) * 10**6 + index
        chunks.append(Chunk(path, min(CHUNK, positions - start), nodes, own_seed))
    return chunks


def play(chunks: Sequence[Chunk], weights: Path, jobs: int, cluster: str | None, progress: Progress) -> None:
    """Make the files that are not there yet."""
    missing = [chunk for chunk in chunks if not chunk.path.exists()]
    if not missing:
        return
    total, left = (sum(chunk.positions for chunk in some) for some in (chunks, missing))
    played = _play_locally(missing, weights, jobs) if cluster is None else _play_on_cluster(missing, weights, cluster)
    with progress("positions") as show, closing(played):
        show(total - left, total, "self-play")
        for chunk, samples in played:
            write_positions(chunk.path, samples)
            left -= chunk.positions
            show(total - left, total, "self-play")


def _samples(weights: Path, positions: int, nodes: int, seed: int) -> Samples:
    return SelfPlay(seed, nodes, LoadedWeights(weights)).samples(positions)


def _play_locally(chunks: list[Chunk], weights: Path, jobs: int) -> _Played:
    if (jobs := min(jobs, len(chunks))) == 1:
        yield from ((chunk, _samples(weights, *chunk[1:])) for chunk in chunks)
        return
    from loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_end_with, initargs=(os.getpid(),))
    try:
        futures = {pool.submit(_samples, weights, *chunk[1:]): chunk for chunk in chunks}
        for future in as_completed(futures):
            yield futures.pop(future), future.result()
    except BrokenProcessPool:
        raise InputError("a process of self-play was killed: the same command resumes") from None
    finally:
        pool.shutdown(kill_workers=True)


def _end_with(parent: int) -> None:
    """Leave Ctrl-C to the run, and outlive it by no more than a moment, even if it is killed."""

    def watch(run: psutil.Process) -> None:
        run.wait()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, args=(psutil.Process(parent),), daemon=True).start()


def _play_on_cluster(chunks: list[Chunk], weights: Path, address: str) -> _Played:
    with connect(address) as client:
        from distributed import KilledWorker
        from distributed import as_completed as as_finished

        # A task rather than scattered data, which would be gone for good with the worker that held it.
        luggage = client.submit(Luggage, Luggage().needs, {"weights.npz": weights.read_bytes()}, pure=False)
        futures = {client.submit(_samples_abroad, luggage, *chunk[1:], pure=False): chunk for chunk in chunks}
        try:
            for future in as_finished(futures, loop=client.loop):
                yield futures.pop(future), future.result()
        except (CancelledError, KilledWorker, OSError) as error:
            raise InputError(f"the cluster failed, and the same command resumes once it is back: {error}") from None


def _samples_abroad(luggage: Luggage, positions: int, nodes: int, seed: int) -> Samples:
    with a_core(), tempfile.TemporaryDirectory(prefix="colosseum-worker-") as folder:
        luggage.unpack(Path(folder), platform.node())
        return _samples(Path(folder, "weights.npz"), positions, nodes, seed)
