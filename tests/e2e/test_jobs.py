"""A job's life, as msimctl shows it."""

import hashlib
import json
import subprocess

from support.harness import PATIENCE, PROGRAM, DaemonCase, is_alive, main, manifest
from support.timeline import pipeline


class Jobs(DaemonCase):
    def test_a_pair_is_measured_compared_and_reported(self):
        repository = self.operator(verify="test -f launches.json")
        commits = [repository.git("rev-parse", "HEAD"), repository.commit_timeline(pipeline(buffers=2))]
        job = self.submit(repository, "--baseline", "HEAD~1")

        self.assertEqual((job["state"], job["verdict"]), ("done", "pass"))
        self.assertEqual([(run["role"], run["commit"], run["cached"]) for run in job["runs"]],
                         [("baseline", commits[0], False), ("candidate", commits[1], False)])
        # Serial: 10 + 8 x (600 + 400) + 15 flags of 2 + END. Each gap of MTE2 is a compute and two flags.
        self.assertEqual((job["runs"][0]["span_cycles"], job["runs"][0]["bubble_cycles"]), (8041, 7 * 404))
        self.assertLess(job["runs"][1]["span_cycles"], 5300)
        self.assertEqual(self.json("status", job["id"]), job)
        self.assertEqual(self.json("list"), [job])

        self.ctl("report", job["id"], "--out", "reports", "--lang", "zh")
        reports = self.directory / "reports"
        self.assertIn("基线瓶颈,当前已消除", (reports / "optimization-comparison.md").read_text(encoding="utf-8"))
        self.assertEqual(json.loads((reports / "comparison.json").read_text())["verdict"], "pass")
        self.assertIn("serial-stages", (reports / "baseline/analysis-report.md").read_text(encoding="utf-8"))
        self.assertIn("launches.json (M", self.ctl("report", job["id"]).stdout)

    def test_a_regression_exits_with_1_from_submit_and_wait_but_not_from_status(self):
        repository = self.operator()
        repository.commit_timeline(pipeline(compute=500))
        job = self.submit(repository, "--baseline", "HEAD~1", status=1)

        self.assertEqual((job["state"], job["verdict"]), ("done", "regression"))
        self.assertIn("the span grew from 8,041 to 8,841", self.ctl("wait", job["id"], status=1).stdout)
        self.ctl("status", job["id"])

    def test_a_lone_revision_has_no_verdict_and_its_report_is_an_analysis(self):
        job = self.submit(self.operator())

        self.assertEqual((job["state"], job["verdict"]), ("done", None))
        self.assertEqual(self.json("report", job["id"])["launches"][0]["span_cycles"], 8041)
        self.ctl("report", job["id"], "--out", "out")
        self.assertTrue((self.directory / "out/analysis-report.md").exists())

    def test_failing_steps_name_themselves_and_their_output(self):
        for step in ("build", "prepare", "verify"):
            with self.subTest(step):
                job = self.submit(self.operator(step, **{step: "echo 'error: no luck'; exit 7 | cat"}), status=1)
                self.assertEqual((job["state"], job["verdict"]), ("failed", "broken"))
                self.assertRegex(job["reasons"][0], f"'{step}' failed with exit status 7.*no luck")
                self.assertIn("no luck", self.ctl("logs", job["id"]).stdout)
                self.assertEqual((self.unpack(job) / "output").exists(), step == "verify")

    def test_lists_form_a_matrix_whose_values_reach_the_steps(self):
        repository = self.operator(build='echo "<$MSIM_SOC $MSIM_ARCH $MSIM_SHAPE $MSIM_DTYPE $MSIM_PARAM_TILE>"', dtype="float16")
        job = self.submit(repository, "--soc", "ascend910b4", "--shape", "[8, 2048]", "--shape", "4,4", "--param", "TILE=1,$(id)")

        log = self.ctl("logs", job["id"]).stdout
        self.assertEqual(len(job["runs"]), 4)
        for shape in ("8x2048", "4x4"):
            for tile in ("1", "$(id)"):
                self.assertIn(f"<Ascend910B4 dav-2201 {shape} float16 {tile}>", log)
        self.assertEqual(len(self.json("report", job["id"])["analyses"]), 4)

    def test_steps_get_a_cleared_environment_and_it_is_recorded(self):
        self.environment.update(SECRET="hidden", ALLOWED="through", TZ="Asia/Shanghai")
        self.start({"toolchains": {"eight": {"home": str(self.cann), "pass_env": ["ALLOWED"], "env": {"FROM_CONFIG": "1"}}}})
        job = self.submit(self.operator(build='umask; touch "$HOME/x" "$TMPDIR/x"; env', env={"OWN": "${FROM_CONFIG}2"}))

        step = self.step(job, "build")
        log = (self.unpack(job) / step["log"]).read_text().splitlines()
        for line in ("0027", "TZ=UTC", "LC_ALL=C.UTF-8", "ALLOWED=through", "FROM_SET_ENV=cann", "OWN=12"):
            self.assertIn(line, log)
        self.assertNotIn("SECRET=hidden", log)
        self.assertTrue(step["environment"]["HOME"].startswith(("/msim-run/", str(self.state))))
        self.assertEqual((step["status"], step["argv"][0]), (0, "bash"))
        self.assertIsInstance(step["duration_ms"], int)

    def test_scripts_that_the_build_installs_are_sourced_for_the_run(self):
        job = self.submit(self.operator(workdir="b", build="cp ../program ../launches.json .; echo 'export VENDOR=own' >set_env.bash",
                                        source="set_env.bash", verify='test "$VENDOR" = own'))
        self.assertEqual(self.step(job, "collect")["environment"]["VENDOR"], "own")

    def test_an_archive_has_sums_and_gives_the_same_analysis_again(self):
        source = "".join(f"line{number}();\n" for number in range(1, 30))
        job = self.submit(self.operator(files={"op.cpp": source}, build="echo spoiled >op.cpp"))
        folder = self.unpack(job)
        provenance = json.loads((folder / "provenance.json").read_text())

        self.assertEqual(provenance["revision"]["commit"], job["runs"][0]["commit"])
        self.assertIn("26.1.0", provenance["toolchain"]["version"])
        files = {str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest()
                 for path in folder.rglob("*") if path.is_file() and path.name != "provenance.json"}
        self.assertEqual(provenance["files"], files)
        again = self.json("analyze", folder.parent / "candidate.tar.zst")
        self.assertEqual(again["launches"], self.json("report", job["id"])["launches"])
        self.assertEqual(again["launches"][0]["findings"][0]["place"]["excerpt"], "line10();")

        next(folder.glob("output/*/simulator/trace.json")).write_text("{}")
        self.refused("analyze", folder, saying="trace.json")

    def test_logs_can_be_followed(self):
        latch = self.latch()
        repository = self.operator(build=f"echo before$((1+1)); {latch.script}; echo after$((1+1))")
        self.start()
        follower = self.spawn("logs", "-f", self.json("submit", "--repo", repository.path)["id"])

        self.assertIn("before2\n", iter(follower.stdout.readline, ""))
        latch.release()
        self.assertIn("after2\n", follower.stdout.read())
        self.assertEqual(follower.wait(PATIENCE), 0)

    def test_cancel_stops_a_run_with_all_its_processes_and_keeps_its_data(self):
        latch = self.latch()
        repository = self.operator(files={"program": f"{PROGRAM}setsid sh -c '{latch.script}' &\n{latch.script}\n"})
        self.start()
        running, queued = (self.json("submit", "--repo", repository.path, "--shape", shape)["id"] for shape in "12")
        latch.await_arrival(2)

        self.assertEqual([job["state"] for job in self.json("list")], ["running", "queued"])
        self.refused("report", running, saying="still running; run `msimctl wait")
        self.assertEqual(self.json("cancel", queued)["state"], "cancelled")
        job = self.json("cancel", running)
        self.assertEqual((job["state"], job["verdict"], job["runs"][0]["span_cycles"]), ("cancelled", None, None))
        self.assertEqual([pid for pid in latch.pids() if is_alive(pid)], [])
        analysis = self.json("report", running)
        self.assertEqual((analysis["complete"], len(analysis["launches"])), (False, 1))
        self.ctl("wait", running, status=3)

    def test_slots_bound_the_runs_at_work(self):
        latch = self.latch()
        repository = self.operator(build=latch.script)
        self.start({"slots": 2})
        job = self.json("submit", "--repo", repository.path, "--param", "N=1,2,3")
        latch.await_arrival(2)

        self.assertEqual([run["state"] for run in self.json("status", job["id"])["runs"]], ["running", "running", "queued"])
        latch.release(3)
        self.ctl("wait", job["id"])

    def test_users_text_stays_text_in_reports_and_on_the_terminal(self):
        repository = self.operator()
        repository.commit({"msim.yaml": manifest(dtype="a|b")}, "<script> [x](y) \x1b[31m")
        report = self.ctl("report", self.submit(repository)["id"]).stdout

        self.assertIn(r"&lt;script> \[x\](y) ?\[31m", report)
        self.assertIn(r"a\|b", report)

    def test_bad_usage_is_explained_and_json_stays_json(self):
        self.refused("status", "1", saying="no daemon answers.*start msimd", status=4)
        self.start()
        self.refused("sumbit", saying="did you mean 'submit'")
        self.refused("submit", "--basline", "x", saying="did you mean --baseline")
        self.refused("submit", "--repo", ".", "--baseline", "", saying="--baseline needs a value")
        self.refused("submit", saying="not in a git repository")
        self.refused("submit", "--project", "none", saying="no 'none' under 'projects'")
        self.refused("status", "9", saying="no job 9")
        self.refused("artifacts", "1", saying="needs --out")
        self.assertEqual(self.json("status", "x", status=2)["error"]["kind"], "input")
        self.assertEqual(self.json("--socket", self.socket, "list"), [])
        self.assertIn("--core-id", self.json("submit", "--help")["help"])

    def test_output_that_cannot_be_written_is_no_success(self):
        self.start()
        with open("/dev/full", "w", encoding="utf-8") as full:
            done = subprocess.run(self.ctl("list").args, env=self.environment, stdout=full, stderr=subprocess.PIPE, check=False)
        self.assertEqual(done.returncode, 4)


if __name__ == "__main__":
    main()
