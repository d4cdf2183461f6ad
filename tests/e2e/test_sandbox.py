"""What a job can reach, and what it may use up. Every target here is the test's own."""

import json
import socket
import subprocess
from pathlib import Path

from support.harness import PROGRAM, DaemonCase, is_alive, main


class Confinement(DaemonCase):
    def setUp(self):
        super().setUp()
        self.need_sandbox()

    def attempt(self, name, script, status=1):
        return self.submit(self.operator(name, build=script), status=status)

    def test_a_job_reaches_neither_the_daemon_nor_the_machine(self):
        """Each is also tried unconfined, to show that the attempt is real."""
        private = self.directory / "private"
        private.write_text("secret")
        with socket.create_server(("127.0.0.1", 0)) as listener:
            attempts = {
                "store": f"head -c 6 {self.state}/msim.db | grep SQLite",
                "socket": f"socat -u /dev/null UNIX-CONNECT:{self.socket}",
                "listener": f"socat -u /dev/null TCP:127.0.0.1:{listener.getsockname()[1]}",
                "home": f"grep secret {private}",
                "outside": f"touch {self.directory}/written",
                "toolchain": f"touch {self.cann}/written",
            }
            for mode, status in (("required", 1), ("off", 0)):
                self.start({"sandbox": mode})
                for name, script in attempts.items():
                    with self.subTest(mode=mode, attempt=name):
                        self.attempt(f"{name}-{mode}", script, status)
                self.stop()
            self.start({"network": True})
            self.attempt("granted", attempts["listener"] + " # granted", 0)

    def test_the_state_stays_hidden_inside_a_mount(self):
        if subprocess.check_output(["bwrap", "--version"], text=True).startswith("bubblewrap 0.4."):
            self.skipTest("this bubblewrap cannot mount over a socket, so the run fails")
        self.start({"toolchains": {"cann": {"home": str(self.cann), "mounts": [str(self.directory)]}}})
        self.attempt("look", f"test -f {self.directory}/msimd.log && test ! -e {self.state}/msim.db && test ! -S {self.socket} && test ! -s {self.directory}/msimd.yaml", 0)

    def test_both_sides_build_at_one_path_and_nothing_runs_outside(self):
        repository = self.operator(build='test "$PWD:$MSIM_ROOT" = /msim-run/source:/msim-run/source; echo kept >/tmp/note', verify="grep kept /tmp/note",
                                   run=["${MSIM_ROOT}/program", "two words"])
        repository.commit({"notes": ""})
        self.submit(repository, "--baseline", "HEAD~1")
        self.submit(self.trivial("loaded", env={"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": f"{self.directory}/loader"}))
        self.assertEqual(list(self.directory.glob("loader*")), [])

    def test_links_and_fifos_that_a_job_leaves_are_never_followed(self):
        private = self.directory / "private"
        private.write_text("secret")
        leave = f"cd /msim-run/output; ln -s {private} link; ln -s {self.directory} OPPROF_9; mkfifo trace.json; mkdir -m 0 locked"
        job = self.submit(self.operator(verify=leave))

        self.assertIn("left 3 link(s)", " ".join(self.json("report", job["id"])["warnings"]))
        self.assertFalse([path for path in self.unpack(job).rglob("*") if path.name in ("link", "private", "OPPROF_9")])
        escape = self.operator("escape", workdir="b/c")
        (escape.path / "b").symlink_to(self.directory)
        escape.commit({})
        self.assertIn("leads out of the repository", self.submit(escape, status=1)["reasons"][0])
        self.assertFalse((self.directory / "c").exists())


class WithoutNamespaces(DaemonCase):
    """As in Docker's default profile: bubblewrap is there, and the kernel refuses it."""

    def daemon_command(self, config=None):
        self.need_sandbox()
        jail = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
        if subprocess.run([*jail, "true"], capture_output=True, check=False).returncode:
            self.skipTest("this bubblewrap cannot forbid namespaces")
        return jail + super().daemon_command(config)

    def stop(self, how=15):
        inner = Path(f"/proc/{self.daemon.pid}/task/{self.daemon.pid}/children").read_text()
        subprocess.run(["kill", inner.strip()], check=True)
        self.daemon.wait()

    def test_a_private_daemon_warns_and_the_system_service_refuses(self):
        self.assertRegex(self.daemon_refusal(self.daemon_command() + ["--system"], 4), "cannot run in a sandbox.*Docker.*sandbox: off")
        job = self.submit(self.operator())

        self.assertIn("without a sandbox", self.daemon_log())
        self.assertIn("ran without a sandbox", self.ctl("report", job["id"]).stdout)


class Budgets(DaemonCase):
    def test_each_budget_has_its_own_end_reason_and_leaves_nothing_behind(self):
        marker = f"{self.directory.name}-sleeper"
        gluttons = {
            "memory": "python3 -c 'import signal; kept = b\"x\" * (300 << 20); signal.pause()'",
            "disk": "n=0; while :; do n=$((n + 1)); head -c 1M /dev/zero >file$n; done",
            "log": "yes",
            "processes": f"while :; do (exec -a {marker} setsid sleep 1000 &); done",
            "open_files": "python3 -c 'kept = [open(\"/dev/null\") for _ in range(300)]'",
        }
        for mode in ("auto", "off"):
            self.start({"sandbox": mode, "budgets": {"memory": "200M", "disk": "20M", "log": "1M", "processes": 40, "open_files": 200}})
            for name, script in gluttons.items():
                with self.subTest(mode=mode, budget=name):
                    job = self.submit(self.operator(f"{name}-{mode}", build=script), status=1)
                    self.assertEqual(job["runs"][0]["end_reason"], name)
            self.assertEqual(subprocess.run(["pgrep", "-f", marker], capture_output=True, check=False).stdout, b"")
            self.assertEqual(list(self.state.glob("tasks/*/work")), [])
            self.stop()

    def test_time_ends_a_run_and_only_files_keep_a_silent_one_from_stalling(self):
        latch = self.latch()
        idle = self.operator("idle", files={"program": f"{PROGRAM}setsid sh -c '{latch.script}' &\n{latch.script}\n"})
        busy = self.operator("busy", files={"program": f"{PROGRAM}while :; do : >dump; echo more >>dump; done\n"})
        jobs = []
        for repository, budgets in ((idle, {"stall": "3s"}), (busy, {"stall": "3s", "time": "6s"})):
            self.start({"budgets": budgets})
            jobs.append(self.submit(repository, status=3))
            self.stop()
        self.start()

        self.assertEqual(([job["runs"][0]["end_reason"] for job in jobs], len(latch.pids())), (["stall", "time"], 2))
        self.assertEqual([pid for pid in latch.pids() if is_alive(pid)], [])
        self.assertEqual(len(self.json("report", jobs[0]["id"])["launches"]), 1)

    def test_the_queue_is_held_while_the_disk_is_low(self):
        self.start({"min_free_disk": "100000T"})
        job = self.json("submit", "--repo", self.operator().path)

        self.assertEqual((job["state"], job["waiting"]["held_for"]), ("queued", "disk"))
        (self.directory / "msimd.yaml").write_text(json.dumps({"min_free_disk": "1M"}))
        self.daemon.send_signal(1)
        self.ctl("wait", job["id"])


if __name__ == "__main__":
    main()
