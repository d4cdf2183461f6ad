"""A daemon that is killed at any moment, and a disk that fails at any write. MSIM_KILLS and MSIM_SEED set the first."""

import os
import random
import signal
import threading
from collections import Counter

from support.faults import FaultCase
from support.harness import DaemonCase, main, manifest, wait_until


class Kills(DaemonCase):
    def test_every_acknowledged_job_ends_exactly_once(self):
        chance = random.Random(int(os.environ.get("MSIM_SEED", "1")))
        tally = self.directory / "tally"
        repository = self.trivial(build=f'echo "$MSIM_PARAM_N" >>{tally}')
        acknowledged, failures, done = {}, [], threading.Event()
        self.start({"slots": 2, "sandbox": "off"})

        def submit():
            for number in iter(lambda: len(acknowledged) + len(failures), None):
                if done.is_set():
                    return
                reply = self.json("submit", "--repo", repository.path, "--param", f"N={number}", status=None)
                if "id" in reply:
                    acknowledged[reply["id"]] = str(number)
                else:
                    failures.append(reply["error"]["message"])

        flow = threading.Thread(target=submit)
        flow.start()
        try:
            for _ in range(int(os.environ.get("MSIM_KILLS", "50"))):
                # The pause is the randomness under test. Nothing waits for it to be long enough.
                done.wait(chance.uniform(0, 0.15))
                self.stop(signal.SIGKILL)
                self.start()
            wait_until(lambda: acknowledged)
        finally:
            done.set()
            flow.join()

        self.assertEqual([message for message in failures if "no daemon answers" not in message], [])
        self.assertEqual({job: self.json("wait", job)["runs"][0]["params"]["N"] for job in acknowledged}, acknowledged)
        self.assertEqual([job["id"] for job in self.json("list")], sorted(acknowledged))
        self.assertEqual(Counter(tally.read_text().split()), Counter(acknowledged.values()))
        self.assertEqual(len(self.json("history")), len(acknowledged))
        self.assertEqual(self.json("fsck")["archives"], len(acknowledged))

    def test_a_resubmission_after_a_lost_reply_makes_no_duplicate(self):
        self.start({"projects": {"ops": {"url": str(self.trivial().path)}}})
        ids = [self.call("job.submit", project="ops", token=token)["result"]["id"] for token in "aab"]
        self.assertEqual(ids, [1, 1, 2])


class FailingDisk(FaultCase):
    def setUp(self):
        super().setUp()
        self.operator = self.trivial()
        self.start_faulty({"sandbox": "off"})
        self.number = 0

    def command(self):
        self.number += 1
        return ["submit", "--repo", self.operator.path, "--param", f"N={self.number}", "--wait"]

    def test_whichever_write_sync_or_rename_fails_a_job_is_right_or_says_so(self):
        span = self.json(*self.command())["runs"][0]["span_cycles"]
        self.arm(0)
        self.json(*self.command())
        stride = int(os.environ.get("MSIM_FAULT_STRIDE", "1"))
        outcomes = Counter()
        for nth in range(1, self.arm(0) + 1, stride):
            self.arm(nth)
            done = self.ctl(*self.command(), status=None)
            outcomes[done.returncode] += 1
            self.assertRegex(done.stdout + done.stderr, f"done +{span}" if done.returncode == 0 else "space|disk", nth)
        self.arm(0)

        self.assertEqual(set(outcomes), {0, 4})
        self.assertEqual(self.json("fsck")["problems"], [])

    def test_a_full_disk_refuses_cleanly_and_accepted_jobs_go_on_afterwards(self):
        self.json(*self.command())
        self.arm(-1)
        self.refused(*self.command(), saying="not accepted.*full", status=4)
        self.arm(0)
        self.operator.commit({"msim.yaml": manifest(backend="model", build=(latch := self.latch()).script)})
        job = self.json(*self.command()[:-1])["id"]
        latch.await_arrival()
        self.arm(-1)
        latch.release(3)
        wait_until(lambda: "is full" in self.daemon_log())
        self.arm(0)

        self.assertEqual(self.json("wait", job)["state"], "done")
        self.assertEqual(self.json("fsck")["problems"], [])


if __name__ == "__main__":
    main()
