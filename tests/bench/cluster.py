"""What 1,000 runs that wait for a real Slurm cluster cost the daemon, with 100 of them in Slurm and with all."""

from __future__ import annotations

import os
import shutil
import signal
import time
from collections import Counter
from pathlib import Path

from support.cluster import PROGRAMS, Cluster
from support.formats import write
from support.harness import DaemonCase, find_program, wait_until

RUNS, WATCHED_SECONDS = 1000, 60


class Bench(DaemonCase):
    def usage(self) -> tuple[float, float, Counter[str]]:
        """The CPU seconds of the daemon and of the commands that it has run, and their calls."""
        assert self.daemon
        ticks = [int(field) / os.sysconf("SC_CLK_TCK") for field in Path(f"/proc/{self.daemon.pid}/stat").read_text().split()[13:17]]
        return sum(ticks[:2]), sum(ticks[2:]), Counter((self.directory / "calls").read_text().split())

    def watch(self, cap: int) -> None:
        self.daemon_command({"slurm": {"cpus": 1, "memory": "500M", "partition": "closed", "max_runs": cap}})
        assert self.daemon
        began, sent = time.monotonic(), self.usage()[2]["sbatch"]
        self.daemon.send_signal(signal.SIGHUP)
        wait_until(lambda: self.usage()[2]["sbatch"] == cap)
        rate = (cap - sent) / (time.monotonic() - began)
        time.sleep(WATCHED_SECONDS / 2)
        before = self.usage()
        time.sleep(WATCHED_SECONDS)
        own, commands, calls = (now - earlier for now, earlier in zip(self.usage(), before))
        print(f"{cap} in Slurm: submitted at {rate:.0f} a second; then the daemon takes {own / WATCHED_SECONDS:.1%} of a core "
              f"and its commands {commands / WATCHED_SECONDS:.2%}; calls a minute: {dict(calls)}", flush=True)

    def measure(self, cluster: Cluster) -> None:
        for name in ("sbatch", "squeue", "scancel"):
            write(self.directory / "bin" / name, f'#!/bin/sh\necho {name} >>{self.directory}/calls\nexec {shutil.which(name)} "$@"\n').chmod(0o755)
        write(self.directory / "calls", "")
        self.environment.update(SLURM_CONF=cluster.environment["SLURM_CONF"], PATH=f"{self.directory}/bin:{self.environment['PATH']}")
        self.start({"slurm": {"cpus": 1, "memory": "500M", "partition": "closed", "max_runs": 1}})
        repository = self.trivial()
        jobs = [self.json("submit", "--repo", repository.path, "--param", "N=" + ",".join(map(str, range(first, first + 250))))["id"] for first in range(0, RUNS, 250)]
        self.watch(100)
        self.watch(RUNS)
        began = time.monotonic()
        for job in jobs:
            self.call("job.cancel", id=job)
        for job in jobs:
            self.ctl("wait", job, status=3)
        print(f"cancelling all: {time.monotonic() - began:.0f} s, with {self.usage()[2]['scancel']} scancel call(s)")


if __name__ == "__main__":
    if not all(map(find_program, PROGRAMS)):
        raise SystemExit("Slurm is not installed; `./run extras` installs it.")
    with Bench.alone() as bench:
        (bench.directory / "slurm").mkdir()
        nodes = Cluster(bench.directory / "slurm")
        try:
            nodes.start_all()
            bench.measure(nodes)
        finally:
            bench.clean_up_daemon()
            nodes.close()
