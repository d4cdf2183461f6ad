"""The perf-sim backend, on real runs and on made-up ones."""

import json
import shutil

from support.formats import write
from support.harness import DaemonCase, main
from support.measured import write_perf_sim
from support.timeline import pipeline

REPORT = "===== Perf-Sim Report: add =====\nSync events  : {}\n===== End Report =====\n"


class PerfSim(DaemonCase):
    def rules(self, name):
        return [finding["rule"] for finding in self.launch(self.corpus() / "perf-sim" / name)["findings"]]

    def test_the_real_runs_give_their_figures_and_findings(self):
        expectations = list(self.corpus().glob("perf-sim/*/expected.json"))
        self.assertTrue(expectations)
        for path in expectations:
            launch, expected = self.launch(path.parent), json.loads(path.read_text())
            self.assertEqual({key: launch[key] for key in expected}, expected, path)
            self.assertEqual((launch["complete"], sum(launch["critical_path"]["cycles_by_pipe"].values())), (True, expected["span_cycles"]))
        self.assertEqual([["serial-stages" in self.rules(name) for name in ("add-serial", "add-double-buffer")],
                          ["core-imbalance" in self.rules(name) for name in ("add-imbalanced", "add-balanced")]], [[True, False]] * 2)
        self.assertEqual(self.launch(self.corpus() / "perf-sim/add-deadlock", status=3)["findings"], [])
        self.assertNotIn("PC 0x", self.ctl("analyze", self.corpus() / "perf-sim/add-serial").stdout)

    def test_the_real_verdicts(self):
        for baseline, candidate, status, expected in (("double-buffer", "serial", 1, "span grew"), ("serial", "deadlock", 3, "deadlocked"), ("double-buffer", "balanced", 3, "single-core against multi-core")):
            self.assertIn(expected, self.json("compare", *(self.corpus() / f"perf-sim/add-{name}" for name in (baseline, candidate)), "--gate", status=status)["reasons"][0])

    def test_a_summary_alone_gives_totals_and_still_shows_a_deadlock(self):
        def summary(name):
            return next(self.corpus().glob(f"perf-sim/{name}/*/*.csv"))

        launch = self.launch(summary("add-serial"))
        self.assertEqual((launch["span_cycles"], launch["bubble_cycles"], launch["busiest"]["pipe"], launch["complete"]), (13523, None, "MTE2", None))
        self.launch(summary("add-deadlock"), status=3)
        self.json("compare", summary("add-double-buffer"), summary("add-serial"), "--gate", "--assume-complete", status=1)
        shutil.copytree(summary("add-serial").parent, self.directory / "mixed", copy_function=shutil.copyfile)
        shutil.copyfile(summary("add-double-buffer"), self.directory / "mixed" / summary("add-serial").name)
        self.assertIn("does not agree", self.json("analyze", "mixed", status=3)["failure"])

    def test_a_dependency_is_resolved_within_its_own_vector_unit(self):
        def event(unit, pipe, start, end, signal, waits=""):
            return {"name": f"T{pipe}(0x0)", "ph": "X", "ts": start, "dur": end - start, "pid": 0, "tid": f"[AIC-0/AIV-{unit}] {pipe}", "args": {"signal_event": signal, "wait_events": waits}}

        write(self.directory / "add.json", json.dumps([event(0, "MTE3", 0, 100, 1), event(1, "MTE2", 0, 100, 1), event(1, "VEC", 100, 150, 2, "1")]))
        path = self.launch("add.json")["critical_path"]
        self.assertEqual((path["cycles_by_pipe"]["MTE2"], path["cycles_by_unit"], path["inferred_edges"]), (100, {"core0.veccore1": 150}, 0))

    def test_work_that_the_step_cap_left_undone_is_partial(self):
        write_perf_sim(self.directory / "run", pipeline())
        events = json.loads((self.directory / "run/add.json").read_text())
        self.assertIsNot(self.launch("run/add.json")["complete"], False)
        write(self.directory / "capped.json", json.dumps(events[:-4] + [{**each, "ts": 0} for each in events[-4:]]))
        self.assertIn("cap of 500,000 steps", self.json("analyze", "capped.json", status=3)["failure"])

    def test_a_multi_core_run_past_its_limit_gives_no_verdict(self):
        write_perf_sim(self.directory / "run", pipeline(blocks=3600), cores=2)
        self.assertIn("loses waits", self.json("compare", "run", "run", "--gate", status=3)["reasons"][0])

    def test_a_job_collects_each_function_and_warns_of_what_the_console_shows(self):
        repository = self.operator(files={"program": "#!/bin/sh\ncp -r made perf_sim_output; cat console\n", "console": REPORT.format(9) + REPORT.format(0)}, backend="perf-sim", soc=None)
        for folder, name in (("made", "add"), ("made", "mul"), ("perf_sim_output", "stale")):
            write_perf_sim(repository.path / folder, pipeline(buffers=2), name=name)
        repository.commit({})
        analysis = self.json("report", self.submit(repository)["id"])

        self.assertEqual([launch["kernel"] for launch in analysis["launches"]], ["add", "mul"])
        self.assertRegex(" ".join(analysis["warnings"]), "add was launched more than once.*no sync event")
        write_perf_sim(repository.path / "made", pipeline(), name="mul")
        repository.commit({})
        job = self.submit(repository, "--baseline", "HEAD~1", status=1)
        self.assertEqual((job["reasons"][0][:3], job["runs"][0]["cached"]), ("mul", True))


if __name__ == "__main__":
    main()
