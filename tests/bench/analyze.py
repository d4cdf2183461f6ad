"""Times msimctl analyze beside json.load, simdjson and plain reading, on large captures. Prints Markdown."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support import large
from support.harness import BIN, ROOT

UNITS, RECORDED_UNITS, ROUNDS, REPEATS = 40, 44, 600, 25
MIB = 1 << 20


@dataclass
class Cost:
    seconds: float
    peak_bytes: int


def run_once(command: list[Any]) -> Cost:
    """GNU time is the parent, since a child's peak starts at its parent's size."""
    began = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return Cost(time.perf_counter() - began, int(done.stderr.split()[-1]) * 1024)


def measure_in_turn(commands: list[list[Any]], repeats: int = REPEATS) -> list[Cost]:
    """Medians, after a round that warms the caches. Taking turns, the commands meet the same changes in load."""
    rounds = [[run_once(command) for command in commands] for _ in range(1 + repeats)][1:]
    return [Cost(statistics.median(run.seconds for run in runs), statistics.median_low(run.peak_bytes for run in runs))
            for runs in zip(*rounds)]


def measure(command: list[Any], repeats: int = REPEATS) -> Cost:
    return measure_in_turn([command], repeats)[0]


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in path.iterdir()) if path.is_dir() else path.stat().st_size


def analyse(name: str, path: Path, instructions: int, work: Path, rivals: bool) -> None:
    subprocess.run(["sync"], check=True)
    size = size_of(path)
    command = [BIN / "msimctl", "analyze", path, "--soc", "Ascend910B1", "--out", work / "reports"]
    own, *readers = measure_in_turn([command, [work / "simdjson", path], ["cat", path]] if rivals else [command])
    audit = float(subprocess.run([BIN.parent / "tests/bench-audit", path], capture_output=True, check=True).stdout)
    python = [sys.executable, "-c", "import json, sys; json.load(open(sys.argv[1]))", path]
    others = [measure(python, 3), *readers] if rivals else []
    row(f"{name}, {size / 1e6:,.0f} MB, {instructions / 1e6:.2f} M instructions", f"{own.seconds:.2f} s", f"{own.peak_bytes / MIB:.0f} MiB ({own.peak_bytes / size:.0%})",
        f"{own.seconds / instructions * 1e9:.0f} ns, {own.peak_bytes / instructions:.0f} B",
        f"{audit / instructions * 1e9:.0f} ns (+{audit / (own.seconds - audit):.0%})",
        *([f"{other.seconds:.2f} s ({other.seconds / own.seconds:.1f}×)" for other in others] or [""] * 3))


def write_recorded(path: Path, recording: Path) -> int:
    """A real kernel's working units, repeated under other names. Returns the number of instructions."""
    by_unit: dict[str, list[dict[str, Any]]] = {}
    for event in json.loads(recording.read_text())["traceEvents"]:
        by_unit.setdefault(event["pid"], []).append(event)
    longest = max(map(len, by_unit.values()))
    working = [(name, events) for name, events in by_unit.items() if 2 * len(events) > longest]
    copies = list(zip(large.unit_names(RECORDED_UNITS), working * RECORDED_UNITS))
    texts = {name: json.dumps(events, separators=(",", ":"))[1:-1] for name, events in working}
    path.write_text('{"traceEvents":[' + ",".join(texts[name].replace(name, new) for new, (name, _) in copies) + "]}")
    return sum(event["ph"] in "XB" for _, (_, events) in copies for event in events)


def pack(work: Path, folder: Path) -> None:
    own = measure([BIN.parent / "tests/bench-pack", work / "own.tar.zst", folder])
    tar = measure(["tar", "-I", "zstd -3 -T0", "-cf", work / "tar.tar.zst", "-C", folder, "."])
    print(f"\nPacking the first trace: {own.seconds:.2f} s into {size_of(work / 'own.tar.zst') / 1e6:.1f} MB; "
          f"`tar` with `zstd -3 -T0`: {tar.seconds:.2f} s into {size_of(work / 'tar.tar.zst') / 1e6:.1f} MB.")


def main(work: Path) -> None:
    subprocess.run(["g++", "-std=c++17", "-O2", "-march=native", "-o", work / "simdjson", ROOT / "tests/bench/read_simdjson.cpp", "-lsimdjson"], check=True)
    row("Input", "`msimctl analyze`", "Peak memory", "Per instruction", "Of that, the audit", "`json.load`", "simdjson", "`cat`")
    row(*["---"] * 8)
    usual = large.handshakes(ROUNDS)
    analyse("Trace", large.write_trace(work / "run/trace.json", usual, UNITS), UNITS * len(usual), work, True)
    for name, instructions, rivals in (("Without stacks", large.handshakes(ROUNDS * 7 // 4, stacks=False), True), ("Ten times as long", large.handshakes(ROUNDS * 10), False)):
        analyse(name, large.write_trace(work / "trace.json", instructions, UNITS), UNITS * len(instructions), work, rivals)
    if "MSIM_CORPUS" in os.environ:
        recording = next(Path(os.environ["MSIM_CORPUS"]).glob("sim-gemv/OPPROF_*/simulator/trace.json"))
        analyse("A recorded GEMV", work / "trace.json", write_recorded(work / "trace.json", recording), work, True)
    analyse("Dumps", large.write_dumps(work / "dump", usual, UNITS), UNITS * len(usual), work, False)
    pack(work, work / "run")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="msim-bench-") as directory:
        main(Path(directory))
