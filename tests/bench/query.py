"""Times msimctl query beside msimctl analyze, on a generated trace of six million instructions. Prints Markdown."""

import tempfile
from pathlib import Path

from bench.analyze import ROUNDS, UNITS, measure_in_turn, row
from support import large
from support.harness import BIN

QUERIES = (
    "SELECT count(*), max(end_cycle) - min(start_cycle) FROM instructions",
    "SELECT unit, pipe, count(*), sum(cycles) FROM instructions GROUP BY unit, pipe",
    "SELECT * FROM instructions WHERE slack = 0 ORDER BY cycles DESC LIMIT 10",
    "SELECT * FROM lines ORDER BY cycles DESC LIMIT 10",
)


def main(work: Path) -> None:
    trace = large.write_trace(work / "trace.json", large.handshakes(ROUNDS * 10), UNITS)
    capture = [trace, "--soc", "Ascend910B1"]
    analysis, *queries = measure_in_turn([[BIN / "msimctl", "analyze", *capture, "--out", work / "reports"],
                                          *([BIN / "msimctl", "query", *capture, sql] for sql in QUERIES)], 5)
    row("Query", "Time", f"Against the analysis, which takes {analysis.seconds:.2f} s")
    row(*["---"] * 3)
    for sql, cost in zip(QUERIES, queries):
        row(f"`{sql}`", f"{cost.seconds:.2f} s", f"{cost.seconds / analysis.seconds:.1f}×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="msim-bench-") as directory:
        main(Path(directory))
