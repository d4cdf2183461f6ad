"""The daemon under systemd, and msim as it is installed."""

import os
import pwd
import re
import signal
import socket
import subprocess

from support.formats import write
from support.harness import BIN, PATIENCE, DaemonCase, is_sanitized, main, wait_until


class Service(DaemonCase):
    def test_it_is_activated_by_its_socket_and_tells_systemd_how_it_does(self):
        self.need("systemd-socket-activate")
        manager = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.addCleanup(manager.close)
        manager.bind(str(self.directory / "notify"))
        manager.settimeout(PATIENCE)
        variables = {**self.environment, "NOTIFY_SOCKET": self.directory / "notify", "WATCHDOG_USEC": 3000000, "JOURNAL_STREAM": "1:1"}
        with (self.directory / "msimd.log").open("wb") as log:
            self.daemon = subprocess.Popen(["systemd-socket-activate", "-l", self.socket, *(f"--setenv={name}={value}" for name, value in variables.items()),
                                            BIN / "msimd", "--state", self.state], stderr=log)
        wait_until(lambda: "Listening on" in self.daemon_log())
        self.assertFalse(self.state.exists())

        self.assertEqual(self.submit(self.operator())["state"], "done")
        self.assertEqual([manager.recv(100).split()[0] for _ in range(2)], [b"READY=1", b"WATCHDOG=1"])
        self.assertIn("\n<6>job 1: done\n", self.daemon_log())
        manager.close()
        self.stop()
        self.assertTrue(self.socket.exists())

    def test_a_reload_takes_a_good_configuration_and_keeps_the_old_for_a_bad_one(self):
        self.start({"slots": 2})
        for config, said, slots in (({"slots": 3}, "is reloaded", 3), ({"slots": "many"}, "stays: .*msimd.yaml:2", 3), ({"slots": 4, "state": "/"}, "only with a restart", 3)):
            self.daemon_command(config)
            self.daemon.send_signal(signal.SIGHUP)
            wait_until(lambda: re.search(said, self.daemon_log()))
            self.assertEqual(self.json("stats")["slots"], slots)


class Installed(DaemonCase):
    def run_ok(self, *command, **options):
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def install(self):
        self.run_ok("cmake", "--install", BIN.parent, "--prefix", self.directory / "prefix")
        return self.directory / "prefix"

    def check_demo(self, prefix):
        """As an ordinary user."""
        home = self.directory / "home"
        home.mkdir()
        nobody = pwd.getpwnam("nobody")
        user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []} if os.geteuid() == 0 else {}
        self.directory.chmod(0o755)
        home.chmod(0o777)
        self.assertIn("verdict pass", self.run_ok(prefix / "bin/msimctl", "demo", cwd=home, env={"PATH": "/usr/bin:/bin"}, **user))

    def test_any_prefix_works_and_its_units_are_sound(self):
        prefix = self.install()
        self.check_demo(prefix)
        self.run_ok(prefix / "bin/msimd", "--check", "--config", prefix / "share/msim/msimd.yaml")
        self.need("systemd-analyze")
        verify = ("systemd-analyze", "verify", "--recursive-errors=no", "--man=no")
        for kind in ("system", "user"):
            self.assertEqual(self.run_ok(*verify, *(prefix / "lib/systemd" / kind).iterdir()), "")
        misspelt = write(self.directory / "bad.service", (prefix / "lib/systemd/user/msimd.service").read_text().replace("KillMode", "KilMode"))
        self.assertNotEqual(subprocess.run([*verify, misspelt], capture_output=True, check=False).returncode, 0)
        self.assertIn("msim", self.run_ok("systemd-sysusers", "--dry-run", f"--root={self.directory}", prefix / "lib/sysusers.d/msim.conf"))

    def test_the_man_pages_and_completions_work(self):
        self.need("man", "zsh")
        share = self.install() / "share"
        for page, word in (("man1/msimctl.1", "--core-id"), ("man8/msimd.8", "--state")):
            text = self.run_ok("man", "--warnings", "-l", share / "man" / page, env={**self.environment, "LANG": "C"})
            self.assertEqual((word in text, "warning:" in text), (True, False))
        for words, expected in (("ga", "gate"), ("gate --j", "--junit --json")):
            self.assertEqual(self.run_ok("bash", "-c", f'. "$0"; COMP_WORDS=(msimctl {words}) COMP_CWORD={len(words.split())}; _msimctl; echo "${{COMPREPLY[@]}}"',
                                         share / "bash-completion/completions/msimctl").strip(), expected)
        self.assertIn("--junit[write the verdicts as JUnit XML]:value:_files", self.run_ok(
            "zsh", "-fc", 'fpath=($0); autoload _msimctl; _arguments() { print -l -- "$@" }; words=(msimctl gate --j); CURRENT=3; _msimctl', share / "zsh/site-functions"))

    def test_the_package_names_its_libraries_and_works(self):
        if is_sanitized():
            self.skipTest("a sanitized build is not packaged")
        self.need("dpkg-shlibdeps", "file")
        self.run_ok("cpack", "--config", BIN.parent / "CPackConfig.cmake", "-B", self.directory / "packed")
        (package,) = (self.directory / "packed").glob("msim_*.deb")
        depends = self.run_ok("dpkg-deb", "--field", package, "Depends")
        self.run_ok("dpkg-deb", "--extract", package, self.directory / "root")

        self.assertEqual([name for name in "bubblewrap libgit2 libuv1 libsqlite3 libjansson libarchive libyaml libcsv libssl libsystemd".split() if name not in depends], [])
        self.assertIn("ExecStart=/usr/bin/msimd", (self.directory / "root/usr/lib/systemd/system/msimd.service").read_text())
        self.check_demo(self.directory / "root/usr")


if __name__ == "__main__":
    main()
