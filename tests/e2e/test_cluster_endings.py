"""What a small real cluster cannot be made to do at will, with stand-ins for sbatch and squeue."""

import json
import subprocess
import sys

from support.formats import write
from support.harness import DaemonCase, main, wait_until

SBATCH = """import json, pathlib, sys
jobs = pathlib.Path(sys.argv[0]).parent
number = len(list(jobs.glob("*.json"))) + 1
(jobs / "part").write_text(json.dumps(dict(word.partition("=")[::2] for word in sys.argv[1:])))
(jobs / "part").rename(jobs / f"{number}.json")
print(number)
"""
SQUEUE = """import json, pathlib, sys
for path in pathlib.Path(sys.argv[0]).parent.glob("*.json"):
    state = path.with_suffix(".state").read_text() if path.with_suffix(".state").exists() else "RUNNING"
    if state != "FORGOTTEN":
        print(json.loads(path.read_text())["--job-name"], path.stem, state, "one", "None", sep="|")
"""


class Endings(DaemonCase):
    def start_with(self, **slurm):
        self.slurm = self.directory / "slurm"
        for name, text in (("sbatch", SBATCH), ("squeue", SQUEUE)):
            write(self.slurm / name, f"#!{sys.executable} -S\n{text}").chmod(0o755)
        self.environment["PATH"] = f"{self.slurm}:{self.environment['PATH']}"
        self.start({"slurm": {"poll": "1s", **slurm}})

    def queue(self, repository, *words):
        return self.json("submit", "--repo", repository.path, *words)["id"]

    def submitted(self, number):
        wait_until((self.slurm / f"{number}.json").exists)
        return json.loads((self.slurm / f"{number}.json").read_text())

    def carry_out(self, number, **variables):
        subprocess.run(["sh", "-c", self.submitted(number)["--wrap"]], check=True, capture_output=True,
                       env={**self.environment, "SLURM_JOB_ID": str(number), "SLURMD_NODENAME": "one", **variables})

    def end(self, number, state):
        self.submitted(number)
        write(self.slurm / "next", state).rename(self.slurm / f"{number}.state")

    def test_slurms_reason_overrules_a_failure_and_only_the_machines_faults_are_retried(self):
        self.start_with(result_delay="1s")
        job = self.queue(self.operator(build='test "$MSIM_PARAM_N" = 4'), "--param", "N=1,2,3,4,5")
        for number, state in enumerate(("TIMEOUT", "OUT_OF_MEMORY", "COMPLETED", "CANCELLED"), 1):
            self.carry_out(number)
            self.end(number, state)
        for number, state in ((5, "FORGOTTEN"), (6, "NODE_FAIL"), (7, "PREEMPTED")):
            self.end(number, state)

        self.assertEqual([(run["outcome"], run["end_reason"]) for run in self.json("wait", job, status=4)["runs"]],
                         [("error", "slurm-timeout"), ("error", "slurm-memory"), ("broken", None), ("ok", None), ("error", "slurm-preempted")])
        self.assertEqual(self.json("fsck")["problems"], [])

    def test_a_result_may_come_after_its_job_has_ended_and_a_twin_does_nothing(self):
        self.start_with()
        job = self.queue(self.operator())
        self.end(1, "COMPLETED")
        wait_until(lambda: self.json("status", job)["runs"][0]["slurm"]["state"] == "COMPLETED")
        self.carry_out(1)
        self.carry_out(1)
        self.assertEqual((self.json("wait", job)["state"], self.ctl("logs", job).stdout.count("--- collect"), list(self.slurm.glob("2.json"))), ("done", 1, []))

    def test_a_node_with_another_toolchain_gives_no_figures(self):
        self.start_with()
        job = self.queue(self.operator())
        self.submitted(1)
        (self.cann / "version.cfg").write_text("version=other\n")
        self.carry_out(1)
        self.end(1, "COMPLETED")
        (run,) = self.json("wait", job, status=4)["runs"]
        self.assertEqual((run["end_reason"], run["span_cycles"]), ("toolchain", None))

    def test_the_request_is_mapped_and_other_backends_stay_here(self):
        self.start_with(backends="msprof-device", cpus=3, memory="1.5G", time="90s", account="ops", partition="cpu", device_partition="npu", options=["--qos=long"])
        self.assertIsNone(self.submit(self.operator())["runs"][0]["slurm"])
        record = json.dumps([{"units": [{}], "duration": 101, "kernel": "add"}])
        job = self.queue(self.operator("device", {"program": f"#!/bin/sh\necho '{record}' >$STANDIN_RECORD\n"}, backend="msprof-device", build="echo device $MSIM_DEVICE"), "--param", "N=1,2")
        wanted = {"--cpus-per-task": "3", "--mem": "1536M", "--time": "2", "--account": "ops", "--partition": "npu", "--gres": "npu:1", "--nice": "100", "--qos": "long"}
        self.assertEqual({key: self.submitted(1)[key] for key in wanted}, wanted)
        self.carry_out(1, ASCEND_RT_VISIBLE_DEVICES="5")
        self.assertEqual(self.submitted(2)["--nodelist"], "one")
        self.carry_out(2)
        self.end(2, "COMPLETED")

        self.assertRegex(self.json("wait", job, status=4)["reasons"][0], "N=2.*was not told which is its own")
        self.assertIn("device 5", self.ctl("logs", job).stdout)


if __name__ == "__main__":
    main()
