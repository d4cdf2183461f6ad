"""The daemon's protocol, configuration and durability."""

import contextlib
import fcntl
import json
import os
import signal
import sqlite3
import subprocess
from pathlib import Path

from support.harness import PATIENCE, DaemonCase, is_alive, main, wait_until


def parent_of(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[1])


def worker_of(pid):
    while Path(f"/proc/{pid}/comm").read_text() != "msim-worker\n":
        pid = parent_of(pid)
    return pid


class Protocol(DaemonCase):
    def socat(self, *lines):
        done = subprocess.run(["socat", "-t", str(PATIENCE), "-", f"UNIX-CONNECT:{self.socket}"], input="\n".join(lines),
                              capture_output=True, text=True, timeout=PATIENCE, check=False)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def call(self, method, **params):
        (reply,) = self.socat(json.dumps({"jsonrpc": "2.0", "id": "a", "method": method, "params": params}))
        self.assertEqual((reply["jsonrpc"], reply["id"]), ("2.0", "a"))
        return reply

    def test_socat_can_submit_and_wait(self):
        self.start({"projects": {"op": {"url": str(self.operator().path)}}})

        self.assertEqual(self.call("daemon.info")["result"]["protocol"], 1)
        job = self.call("job.submit", project="op", shape="8x8")["result"]
        self.assertEqual(self.call("job.wait", id=job["id"])["result"]["runs"][0]["span_cycles"], 8041)

    def test_bad_messages_get_their_error_and_the_connection_goes_on(self):
        self.start()
        replies = self.socat("{", "[]", '{"jsonrpc":"2.0","id":1,"method":"job.nothing"}', "",
                             '{"jsonrpc":"2.0","id":2,"method":"job.get","params":{"id":"1"}}',
                             '{"jsonrpc":"2.0","method":"daemon.info"}', '{"jsonrpc":"2.0","id":3,"method":"job.list"}')

        self.assertEqual([reply.get("error", {}).get("code") for reply in replies], [-32700, -32600, -32601, -32602, None])
        self.assertIn("'shap'", self.call("job.submit", project="op", shap="1")["error"]["message"])

    def test_many_requests_at_once_are_all_answered(self):
        self.start()
        replies = self.socat(*(json.dumps({"jsonrpc": "2.0", "id": n, "method": "daemon.info"}) for n in range(2000)))
        self.assertEqual([reply["id"] for reply in replies], list(range(2000)))

    def test_only_a_jobs_own_files_can_be_read(self):
        job = self.submit(self.operator())

        self.assertGreater(self.call("job.read", id=job["id"], run="candidate", file="analysis.json")["result"]["size"], 0)
        for name in ("../../msim.db", "request.json"):
            self.assertIn("has no file", self.call("job.read", id=job["id"], run="candidate", file=name)["error"]["message"])

    def test_the_daemon_does_not_open_the_repository_that_a_client_names(self):
        repository = self.operator()
        self.start()
        job = self.call("job.submit", repo=str(repository.path), commit=repository.git("rev-parse", "HEAD"))["result"]
        self.assertEqual(self.json("wait", job["id"], status=2)["runs"], [])


class Durability(DaemonCase):
    def test_accepted_jobs_and_running_steps_outlive_a_killed_daemon(self):
        latch = self.latch()
        repository = self.operator(build=latch.script)
        self.start()
        jobs = [self.json("submit", "--repo", repository.path, "--shape", shape)["id"] for shape in "12"]
        latch.await_arrival()
        follower = self.spawn("logs", "-f", jobs[0])
        follower.stdout.readline()
        self.stop(signal.SIGKILL)
        self.start()
        latch.release(2)

        self.assertEqual([self.json("wait", job)["state"] for job in jobs], ["done", "done"])
        self.assertEqual(len(latch.pids()), 2)
        self.assertEqual(follower.wait(PATIENCE), 0)

    def test_a_run_that_ends_while_the_daemon_is_down_is_collected(self):
        latch = self.latch()
        repository = self.operator(build=latch.script)
        self.start()
        job = self.json("submit", "--repo", repository.path)
        worker = worker_of(latch.await_arrival())
        self.stop()
        self.assertFalse(self.socket.exists())
        latch.release()
        wait_until(lambda: not is_alive(worker))
        self.start()

        self.assertEqual(self.json("wait", job["id"])["runs"][0]["span_cycles"], 8041)
        self.assertEqual(len(latch.pids()), 1)

    def test_a_lost_worker_is_retried_and_then_reported(self):
        latch = self.latch()
        repository = self.operator(build=latch.script)
        self.start()
        job = self.json("submit", "--repo", repository.path)
        for attempt in (1, 2, 3):
            os.kill(worker_of(latch.await_arrival(attempt)), signal.SIGKILL)

        ended = self.json("wait", job["id"], status=4)
        self.assertEqual(ended["verdict"], "error")
        self.assertIn("lost 3 times", ended["reasons"][0])


class Starting(DaemonCase):
    def test_a_second_daemon_takes_neither_the_state_nor_the_socket(self):
        self.start()
        self.assertIn("another msimd", self.daemon_refusal(self.daemon_command() + ["--socket", self.directory / "other"], 4))
        self.assertIn("is in use", self.daemon_refusal(self.daemon_command() + ["--state", self.directory / "other"], 4))
        self.assertEqual(self.json("list"), [])
        self.assertEqual(self.socket.stat().st_mode & 0o777, 0o600)

    def test_a_daemon_waits_for_the_lock_of_one_that_is_ending(self):
        self.state.mkdir()
        with (self.state / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.daemon = subprocess.Popen(self.daemon_command(), env=self.environment, stderr=subprocess.PIPE)
            self.addCleanup(self.daemon.stderr.close)
            self.assertIn("waiting for the lock", self.daemon.stderr.readline().decode())
        self.assertTrue(any(b"listening" in line for line in self.daemon.stderr))
        self.stop()

    def test_unusable_socket_paths_are_refused(self):
        self.socket.write_text("mine")
        self.assertIn("not a socket", self.daemon_refusal(self.daemon_command(), 2))
        self.assertEqual(self.socket.read_text(), "mine")
        self.assertIn("too long", self.daemon_refusal(self.daemon_command() + ["--socket", self.directory / ("x" * 120)], 2))

    def test_a_newer_store_is_left_untouched(self):
        self.start()
        self.stop()
        store = self.state / "msim.db"
        with contextlib.closing(sqlite3.connect(store)) as database:
            database.execute("PRAGMA user_version = 99")
        before = store.read_bytes()

        self.assertIn("version 99", self.daemon_refusal(self.daemon_command(), 4))
        self.assertEqual(store.read_bytes(), before)

    def test_configuration_faults_have_a_line_and_a_remedy(self):
        self.assertRegex(self.daemon_refusal(self.daemon_command({"version": 1, "slot": 2}), 2), "msimd.yaml:3.*did you mean 'slots'")
        self.assertIn("default_toolchain", self.daemon_refusal(self.daemon_command({"toolchains": {"a": {"home": "/a"}, "b": {"home": "/b"}}}), 2))
        self.assertIn("in full", self.daemon_refusal(self.daemon_command({"toolchains": {"a": {"home": "~/a"}}}), 2))

    def test_toolchains_are_chosen_by_name(self):
        self.make_cann("nine")
        self.start({"toolchains": {"old": {"home": "cann"}, "new": {"home": "nine"}}, "default_toolchain": "old"})
        repository = self.operator()

        for words, expected in (((), "cann"), (("--toolchain", "new"), "nine")):
            self.assertEqual(self.step(self.submit(repository, *words), "collect")["environment"]["FROM_SET_ENV"], expected)
        self.refused("submit", "--repo", repository.path, "--toolchain", "newer", saying="choose from: old, new")

    def test_a_missing_toolchain_is_the_machines_fault(self):
        self.environment["ASCEND_HOME_PATH"] = str(self.directory / "gone")
        job = self.submit(self.operator(), status=4)
        self.assertRegex(job["reasons"][0], "gone.*is not a directory")

    def test_the_client_finds_the_socket_in_the_runtime_directory(self):
        self.socket = self.directory / "msim/msimd.sock"
        del self.environment["MSIM_SOCKET"]
        self.environment["XDG_RUNTIME_DIR"] = str(self.directory)
        self.start()
        self.assertEqual(self.json("list"), [])


if __name__ == "__main__":
    main()
