"""Made-up device tables, system-level exports and Perf-Sim output, in the tools' formats."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from support.formats import write
from support.timeline import Instruction

Row = dict[str, Any]

# A leading '_' stands for both the "aic" and the "aiv" column.
TABLES = {
    "PipeUtilization": "aic_cube_time(us) aic_fixpipe_time(us) aiv_vec_time(us) _scalar_time(us) _mte2_time(us) _mte3_time(us)",
    "ArithmeticUtilization": "aiv_vec_fp32_ratio aiv_vec_fp16_ratio",
    "Memory": "_mte2_instructions GM_to_UB_datas(KB) GM_to_UB_bw_usage_rate(%) UB_to_GM_datas(KB) UB_to_GM_bw_usage_rate(%)",
    "MemoryL0": "aic_l0a_read_bw(GB/s)",
    "MemoryUB": "aiv_ub_read_bw_vector(GB/s)",
    "L2Cache": "_r0_read_cache_hit _r0_read_cache_miss_allocate",
    "ResourceConflictRatio": "aiv_vec_total_cflt_ratio aiv_vec_bankgroup_cflt_ratio aiv_vec_bank_cflt_ratio aiv_vec_resc_cflt_ratio aiv_vec_mte_cflt_ratio",
}
# Columns by what they start with. With these, a unit of 100 us has nothing wrong with it.
HEALTHY = {"time": 100, "vec_time": 25, "scalar_time": 10, "mte2_time": 20, "mte2_instructions": 10, "GM_to_UB_datas": 1000, "r0_read_cache_hit": 90, "r0_read_cache_miss": 10}


def write_table(path: Path, rows: list[list[Any]]) -> None:
    write(path, "".join(",".join(f"{cell:.6f}" if isinstance(cell, float) else str(cell) for cell in row) + ",\n" for row in rows))


def cell(unit: Row, column: str) -> Any:
    prefix = "aic_" if unit.get("cube") else "aiv_"
    if column[:4] in ("aic_", "aiv_") and not column.startswith(prefix):
        return "NA"
    values = {**HEALTHY, **unit}
    return float(next((value for key, value in values.items() if key != "cube" and column.removeprefix(prefix).startswith(key)), 0))


def write_device(folder: Path, units: list[Row], duration: float = 101.0, kernel: str = "add", kind: str = "vector", blocks: int = 48,
                 frequency: Any = 1800, device: int = 0, suffix: str = "") -> None:
    write_table(folder / f"OpBasicInfo{suffix}.csv", [
        "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,Device Id,Pid,Current Freq,Rated Freq".split(","),
        [kernel, kind, float(duration), blocks, "NA", device, 1, frequency, 1800]])
    for name, listed in TABLES.items():
        columns = [prefix + column for column in ["_time(us)", *listed.split()] for prefix in (("aic", "aiv") if column[0] == "_" else ("",))]
        write_table(folder / f"{name}{suffix}.csv", [["block_id", "sub_block_id", *columns]] + [
            [block, "cube0" if unit.get("cube") else "vector0", *(cell(unit, column) for column in columns)] for block, unit in enumerate(units)])


def microseconds(nanoseconds: int) -> str:
    return f"{nanoseconds // 1000}.{nanoseconds % 1000:03}"


def lane(pid: int, name: str, label: str, events: list[Row]) -> list[Row]:
    """The metadata follows the events, as it may."""
    return [{"pid": pid, "tid": 0, "ph": "X", **event} for event in events] + [
        {"name": "process_name", "pid": pid, "ph": "M", "args": {"name": name}}, {"name": "process_labels", "pid": pid, "ph": "M", "args": {"labels": label}}]


def task(name: str, start: int, length: int, kind: str = "AI_CORE", stream: int = 1, number: int = 1) -> Row:
    """Times are nanoseconds after a moment that a double cannot hold."""
    return {"name": name, "tid": stream, "ts": microseconds(1778463028574314001 + start), "dur": length / 1000,
            "args": {"Task Type": kind, "Physic Stream Id": stream, "Task Id": number}}


def write_task_time(path: Path, tasks: list[Row]) -> None:
    write(path, "Device_id,kernel_name,kernel_type,stream_id,task_id,task_time(us),task_start(us),task_stop(us)\n" + "".join(
        f"0,{each['name']},{each['args']['Task Type']},{each['tid']},{each['args']['Task Id']},{each['dur']:.3f},{each['ts']}\t,{each['ts']}\t\n" for each in tasks))


def write_perf_sim(folder: Path, instructions: list[Instruction], cores: int = 1, name: str = "add") -> None:
    """The transfers and vector work of core0.veccore0, repeated on each core."""
    work = [each for each in instructions if each.name in ("MOV_OUT_TO_UB", "VADD")]
    first = min(each.start for each in work)
    end = max(each.end for each in work) - first
    busy = {pipe: sum(each.end - each.start for each in work if each.pipe == pipe) for pipe in ("MTE2", "VECTOR")}
    write(folder / f"{name}.json", json.dumps([
        {"name": f"{'TLOAD' if each.pipe == 'MTE2' else 'TADD'}(32x128,fp32)", "ph": "X", "ts": each.start - first, "dur": each.end - each.start, "pid": core,
         "tid": f"[AIC-{core}/AIV-0] {each.pipe.replace('VECTOR', 'VEC')}", "args": {"signal_event": -1, "wait_events": ""}} for core in range(cores) for each in work]))
    write(folder / f"{name}_pipeline_summary.csv",
          "op_name,core_id,unit,total_cycles,active_start_cycle,active_end_cycle,mte2_aiv_cycles,vec_cycles,scalar_cycles,mte2_aic_cycles,mte1_cycles,cube_cycles,fixp_cycles,mte3_cycles\n"
          + "".join(f"{name},{core},{unit},{end},0,{end * works},{busy['MTE2'] * works},{busy['VECTOR'] * works},0,0,0,0,0,0\n"
                    for core in range(cores) for unit, works in (("AIC", 0), ("AIV0", 1), ("AIV1", 0))))
