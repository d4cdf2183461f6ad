"""A stand-in for `msprof op simulator`, with its layouts, its log and its habit of exiting 0.

There is no simulator. The program says what it "ran" by writing launches.json, a list of {"kernel", "instructions"},
into $CAMODEL_LOG_PATH. With --config that file is the kernel_path, and with --export it lies in the directory.

STANDIN_DELIVER  an OPPROF_* folder to deliver as the result instead
STANDIN_RELEASE  "26.0.0" for timestamps in the log and times rounded to 1 ns
STANDIN_FAULT    timeout, hang, killed, refuses, no-simulator, no-sockets, nothing-paired, parse-failed, some-failed
                 or symbolizer
"""

from __future__ import annotations

import fnmatch
import json
import os
import random
import shutil
import signal
import string
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from support import formats, msprof_measured
from support.msprof_arguments import PATTERNS, Arguments, Refusal, parse
from support.timeline import Instruction, first_half

Launch = tuple[str, list[Instruction]]

FAULT = os.environ.get("STANDIN_FAULT", "")
SHIPPED = os.environ.get("STANDIN_RELEASE") == "26.0.0"
interrupts: list[int] = []


def log(level: str, text: str) -> None:
    """Never flushed, like the tool's: only a terminal sees it at once."""
    print(f"{time.strftime('%Y-%m-%d %H:%M:%S ') if SHIPPED else ''}{f'[{level}]':8}{text}")


def await_program(child: subprocess.Popen[bytes], minutes: int, record: Path) -> bool:
    """Returns whether it timed out. The fault brings the deadline forward to the moment the record appears."""
    deadline = time.monotonic() + 60 * minutes
    while child.poll() is None:
        if time.monotonic() > deadline or (FAULT == "timeout" and record.exists()):
            log("INFO", "The timeout has reached and the application will be forcibly killed.")
            child.send_signal(signal.SIGINT)
            child.wait()
            return True
        time.sleep(0.005)
    return False


def run_program(arguments: Arguments, record: Path) -> bool:
    """Returns whether it was stopped in mid-run."""
    environment = {**os.environ, "CAMODEL_LOG_PATH": str(record.parent), "CAMODEL_SOC_VERSION": arguments.soc or "",
                   "IS_SIMULATOR_ENV": "true"}
    child = subprocess.Popen(arguments.program, env=environment)
    stopped = await_program(child, int(arguments.flags.get("timeout", 2880)), record) or bool(interrupts)
    if stopped:
        log("WARN", f"Child process exited with status {abs(child.returncode)}, The process is manually stopped.")
    elif child.returncode:
        log("WARN", f"Child process killed by signal {-child.returncode}" if child.returncode < 0
            else f"Child process exited with return value {child.returncode}")
    if stopped or not child.returncode:
        log("INFO", "Profiling running finished. All task success.")
    else:
        log("WARN", "Profiling running finished. May cause generating profiling data failed.")
    return stopped


def is_kept(each: Instruction, flags: dict[str, str]) -> bool:
    core = each.unit.split(".")[0][len("core"):]
    keeps_flags = "resourceconflictratio" in flags.get("aic-metrics", "ResourceConflictRatio").lower()
    return core in flags.get("core-id", core).split("|") and (keeps_flags or each.name not in formats.FLAGS)


def read_launches(record: Path, flags: dict[str, str], stopped: bool) -> list[Launch]:
    launches: list[Launch] = []
    patterns = flags.get("kernel-name", "*").split("|")
    recorded = json.loads(record.read_text(encoding="utf-8")) if record.exists() else []
    for launch in recorded:
        kernel = launch["kernel"]
        instructions = [Instruction(*fields) for fields in launch["instructions"]]
        if any(kernel.startswith(pattern) or fnmatch.fnmatchcase(kernel, pattern) for pattern in patterns):
            launches.append((kernel, first_half(instructions) if stopped else instructions))
        else:
            log("INFO", f"Kernel {kernel} skipped, because it does not match.")
    if recorded and not launches:
        log("WARN", f"No profiling data matched --kernel-name={flags['kernel-name']}")
    return launches[:int(flags.get("launch-count", 1))]


def write_launches(root: Path, launches: list[Launch], arguments: Arguments) -> None:
    flags = arguments.flags
    seen: Counter[str] = Counter()
    for kernel, instructions in launches:
        folder = root if len(launches) == 1 else root / kernel / str(seen[kernel])
        seen[kernel] += 1
        kept = [each for each in instructions if is_kept(each, flags) and FAULT != "nothing-paired"]
        if not kept:
            log("ERROR", "Instr info list is empty")
        suffix = time.strftime("_%Y%m%d%H%M%S000") if len(launches) > 1 or "export" in flags else ""
        formats.write_results(folder / "simulator", kept, arguments.mhz, suffix, rounded=SHIPPED)
        if "export" not in flags:
            formats.write(folder / "dump/aicore_binary.o", "")
        if "export" not in flags and (arguments.family != "A2" or flags.get("dump") == "on"):
            formats.write_dumps(folder / "dump", instructions, arguments.family)


def misbehave(launches: list[Launch], staging: Path) -> None:
    if FAULT == "hang":
        log("ERROR", "thread pool thread number should greater than 0")
        while len(interrupts) < 2:
            signal.pause()
        os._exit(130)
    if FAULT == "killed":
        formats.write_dumps(staging, first_half(launches[0][1]))
        os.kill(os.getpid(), signal.SIGTERM)
    if FAULT == "no-sockets":
        log("ERROR", "<CreateSocket> Socket create failed, errno 1")
        launches.clear()
    if FAULT == "some-failed":
        log("WARN", f"Profiling kernels result is: {len(launches)} success, 1 failed.")
    if FAULT == "symbolizer":
        log("ERROR", "Child process exited with return value 1")
        log("WARN", "Failed to parse pc to code, maybe kernel missed debug_line information.")


def collect(arguments: Arguments, staging: Path) -> list[Launch]:
    flags = arguments.flags
    record = Path(flags.get("export", staging)) / "launches.json"
    if "export" not in flags and (not arguments.soc or FAULT == "no-simulator"):
        log("ERROR", "Failed to load simulator so, please check LD_LIBRARY_PATH")
        log("WARN", "Profiling running finished. May cause generating profiling data failed.")
        return []
    if "config" in flags:
        record = Path(json.loads(Path(flags["config"]).read_text(encoding="utf-8"))["kernel_path"])
        log("INFO", "Profiling running finished. All task success.")
    return read_launches(record, flags, bool(arguments.program) and run_program(arguments, record))


def profile(arguments: Arguments) -> None:
    name = time.strftime("OPPROF_%Y%m%d%H%M%S_") + "".join(random.choices(string.ascii_uppercase, k=16))
    root = Path(arguments.flags.get("output", ".")).absolute() / name
    staging = root / "device0/tmp_dump"
    delivered = os.environ.get("STANDIN_DELIVER")
    staging.mkdir(parents=True)
    log("INFO", "Op profiling analysis start.")
    launches = collect(arguments, staging)
    misbehave(launches, staging)
    shutil.rmtree(staging.parent if launches or delivered else staging)
    if delivered:
        shutil.copytree(delivered, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    elif not launches:
        log("WARN", "Profiling results are empty.")
    elif FAULT != "parse-failed":
        write_launches(root, launches, arguments)
    if FAULT == "parse-failed":
        log("ERROR", "Profiling data parse failed.")
    else:
        log("INFO", f"Profiling results saved in {root}")
        log("INFO", "Profiling data parse finished.")
    log("INFO", "Op profiling finish. Welcome to next use.")


def main(words: list[str]) -> int:
    try:
        if words[-1] == "--help" and len(words) <= 3:
            print("".join(f"    --{name}\n" for name in PATTERNS if name != os.environ.get("STANDIN_LACKS")))
            return 0
        if words[-1] in ("--version", "-v") and len(words) <= 3:
            print("msopprof version 26.1.0 (stand-in)")
            return 0
        if words[:2] != ["op", "simulator"]:
            mode = msprof_measured.device if words[0] == "op" else msprof_measured.system
            mode(words[words[0] == "op":])
            return 0
        if FAULT == "refuses":
            raise Refusal("unexpected argument --timeout")
        arguments = parse(words[2:])
    except Refusal as refusal:
        log("ERROR", str(refusal))
        return 255
    signal.signal(signal.SIGINT, lambda number, frame: interrupts.append(number))
    profile(arguments)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
