"""A private Slurm cluster on loopback: munged, slurmctld and two slurmd."""

from __future__ import annotations

import contextlib
import ctypes
import getpass
import os
import signal
import socket
import subprocess
from pathlib import Path
from typing import Any

from support.harness import find_program, wait_until

PROGRAMS = ("munged", "slurmctld", "slurmd", "sbatch")
NODES = ("one", "two")
SET_CHILD_SUBREAPER = 36

CONFIGURATION = """ClusterName=msim
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={home}/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={home}/saved
SlurmdSpoolDir={home}/spool-%n
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd-%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
MessageTimeout=3
SlurmdTimeout=9
ReturnToService=2
GresTypes=npu
NodeName=one NodeHostname=localhost NodeAddr=127.0.0.1 Port={ports[1]} CPUs=1 RealMemory=1000
NodeName=two NodeHostname=localhost NodeAddr=127.0.0.1 Port={ports[2]} CPUs=1 RealMemory=1000
PartitionName=main Nodes=ALL Default=YES State=UP
PartitionName=closed Nodes=ALL State=DOWN
"""


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def resolves_localhost() -> bool:
    with contextlib.suppress(socket.gaierror):
        return bool(socket.getaddrinfo("127.0.0.1", None, socket.AF_INET, flags=socket.AI_ADDRCONFIG))
    return False


def children_of(pid: int) -> list[int]:
    with contextlib.suppress(OSError):
        return [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]
    return []


def kill_tree(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGSTOP)
        for child in children_of(pid):
            kill_tree(child)
        os.kill(pid, signal.SIGKILL)


class Cluster:
    def __init__(self, home: Path) -> None:
        # A job's slurmstepd detaches from its slurmd. This keeps it a child of ours.
        ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self.home = home
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.environment = {"PATH": os.environ["PATH"], "SLURM_CONF": str(home / "slurm.conf")}
        (home / "slurm.conf").write_text(CONFIGURATION.format(home=home, user=getpass.getuser(), ports=free_ports(3)))
        (home / "munge.key").write_bytes(os.urandom(128))
        (home / "munge.key").chmod(0o600)

    def start(self, name: str) -> None:
        home = self.home
        munged = ["munged", "-F", "--force", f"--key-file={home}/munge.key", f"--socket={home}/munge.socket", f"--pid-file={home}/munge.pid", f"--seed-file={home}/munge.seed"]
        program, *words = {"munged": munged, "controller": ["slurmctld", "-D"]}.get(name, ["slurmd", "-D", "-N", name])
        with (home / f"{name}.log").open("ab") as log:
            self.processes[name] = subprocess.Popen([str(find_program(program)), *words], env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=home)

    def start_all(self) -> None:
        self.start("munged")
        wait_until((self.home / "munge.socket").exists)
        for name in ("controller", *NODES):
            self.start(name)
        self.await_idle()

    def await_idle(self) -> None:
        wait_until(lambda: self.run("sinfo", "-h", "-N", "-p", "main", "-o", "%t").split() == ["idle"] * len(NODES))

    def stop(self, name: str, how: int = signal.SIGTERM) -> None:
        process = self.processes.pop(name)
        process.send_signal(how)
        process.wait()

    def run(self, *words: Any) -> str:
        return subprocess.run(list(map(str, words)), env=self.environment, capture_output=True, text=True, check=False).stdout

    def jobs(self) -> dict[str, str]:
        return dict(line.split() for line in self.run("squeue", "-h", "-a", "-t", "all", "-o", "%i %T").splitlines())

    @staticmethod
    def kill_steps() -> None:
        for child in children_of(os.getpid()):
            with contextlib.suppress(OSError):
                if Path(f"/proc/{child}/comm").read_text().strip() == "slurmstepd":
                    kill_tree(child)
                    os.waitpid(child, 0)

    def close(self) -> None:
        for name in list(self.processes):
            self.stop(name, signal.SIGKILL)
        for child in children_of(os.getpid()):
            kill_tree(child)
            os.waitpid(child, 0)
