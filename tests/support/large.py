"""Large captures with the mix of a real one: mostly scalar work, operands that hardly repeat, and long call stacks."""

from __future__ import annotations

import json
from pathlib import Path

from support import formats
from support.timeline import Instruction, Unit

UNIT = "core0.veccore0"
TOOLKIT = "/usr/local/Ascend/ascend-toolkit/latest/tools/tikcpp/tikcfw/impl/kernel_operator_vec_reduce_intf_impl.h"


def handshakes(rounds: int, stacks: bool = True) -> list[Instruction]:
    """27 instructions a round, in which the scalar and the vector take turns."""
    unit, now = Unit(UNIT), 1000

    def add(pipe: str, name: str, start: int, length: int, line: int, size: int = 0) -> int:
        code = f"{TOOLKIT}:{line * 7}\n/home/build/operator/src/kernel/gemv.cpp:{line}\n/home/build/operator/out/auto_gen/gemv_wrapper.cpp:48"
        return unit.add(pipe, name, start, start + length, f"dtype:S64, XD:X{line % 30}={start * 8:#x}, XN:X2={start * 40:#x}, IMM:{line:#x},", code * stacks, size)

    for _ in range(rounds):
        add("MTE2", "MOV_OUT_TO_UB", now, 60, 10, 4096)
        for line in range(20, 40):
            now = add("SCALAR", ("ADD_IMM", "MOV_XD_IMM", "LD_XD_XN_IMM", "SHL")[line % 4], now, 1 + line % 3, line)
        resumed = unit.flag("SCALAR", "VECTOR", now, now)
        now = unit.flag("VECTOR", "SCALAR", add("VECTOR", "VCADD", add("VECTOR", "VMUL", resumed, 21, 50), 34, 51), now + 1)
    return unit.finish()


def unit_names(count: int) -> list[str]:
    return [f"core{number // 2}.veccore{number % 2}" for number in range(count)]


def write_trace(path: Path, instructions: list[Instruction], units: int) -> Path:
    events = json.dumps(list(formats.merged_events(instructions, 1850)), sort_keys=True, separators=(",", ":"))[1:-1]
    head, tail = formats.trace_text([]).split("[]")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        for number, name in enumerate(unit_names(units)):
            file.write(("," if number else head + "[") + events.replace(UNIT, name))
        file.write("]" + tail)
    return path


def write_dumps(folder: Path, instructions: list[Instruction], units: int) -> Path:
    for path in list(formats.write_dumps(folder, instructions).iterdir()):
        for name in unit_names(units)[1:]:
            (folder / path.name.replace(UNIT, name)).write_bytes(path.read_bytes())
    return folder
