"""Predicted gains against real ones: msimctl whatif, the advice, and what a comparison says was changed."""

import json

from support import formats
from support.harness import Case, DaemonCase, main
from support.timeline import pipeline

B1 = ("--soc", "Ascend910B1")


def rearranges(edit):
    return edit and edit[0] != "--scale"


class RecordedChanges(Case):
    def changes(self):
        folder = self.corpus() / "changes"
        return [(folder / name, entry) for name, entry in json.loads((folder / "changes.json").read_text()).items()]

    def test_no_edit_gives_every_recorded_time(self):
        corpus = self.corpus()
        captures = [*corpus.glob("perf-sim/*"), *corpus.glob("changes/*/after"), corpus / "sim-gemv"]
        for path in captures + [*corpus.glob("sim-gemv/*/simulator/trace.json")]:
            if path.name != "add-deadlock":
                (launch,) = self.json("whatif", path, *(B1 if path.is_file() else ()))["launches"]
                self.assertEqual((launch["moved_instructions"], launch["gain_cycles"]), (0, 0), path)

    def test_predictions_are_near_the_real_runs(self):
        for folder, entry in self.changes():
            if entry["edit"]:
                (launch,) = self.json("whatif", folder / "before", *entry["edit"])["launches"]
                allowed = entry["before_cycles"] * (0.005 if entry["edit"][0] == "--add-buffer" else 0.03)
                self.assertAlmostEqual(launch["predicted_cycles"], entry["after_cycles"], delta=allowed, msg=folder)

    def test_what_pays_is_advised_and_what_does_not_is_not_advised_alone(self):
        for folder, entry in self.changes():
            if not rearranges(entry["edit"]):
                continue
            launch = self.launch(folder / "before")
            alone = [finding["gain"]["edit"] for finding in launch["findings"] if finding["gain"]]
            gain = 1 - entry["after_cycles"] / entry["before_cycles"]
            if gain > 0.05:
                self.assertIn(entry["edit"], alone, folder)
            elif gain <= 0:
                self.assertNotIn(entry["edit"], alone, folder)
            if folder.name in ("gemm-l1-1to2", "gemm-l0-1to2"):
                self.assertEqual((alone[0], launch["plan"]["steps"][0]["edit"]), (entry["edit"], entry["edit"]))
            self.assertLessEqual(launch["plan"]["floor_cycles"], entry["after_cycles"])

    def test_each_stage_has_the_buffers_that_its_kernel_has(self):
        for name, counts in (("gemm-l1-1to2/before", (1, 1)), ("gemm-l1-1to2/after", (2, 1)),
                             ("gemm-l0-1to2/after", (2, 2))):
            stages = {stage["memory"]: (stage["count"], stage["released_by"])
                      for stage in self.launch(self.corpus() / "changes" / name)["buffers"]}
            self.assertEqual(stages, {"L1": (counts[0], "MTE1"), "L0A/L0B": (counts[1], "CUBE"), "L0C": (1, "FIXP")})

    def test_perf_sim_says_what_it_cannot_tell(self):
        def warnings(name):
            return " ".join(self.json("analyze", self.corpus() / "perf-sim" / name)["warnings"])

        self.assertRegex(warnings("fa-2core"), "one scalar lane.*ignores barriers.*known artefact")
        self.assertIn("ignores barriers", warnings("gemm"))
        self.assertNotRegex(warnings("gemm"), "scalar lane|artefact")

    def test_no_unit_has_more_of_the_path_than_its_span(self):
        for path in [*self.corpus().glob("perf-sim/*"), self.corpus() / "sim-gemv"]:
            if path.name != "add-deadlock":
                launch = self.launch(path)
                for unit, cycles in launch["critical_path"]["cycles_by_unit"].items():
                    self.assertLessEqual(cycles, launch["units"][unit]["span_cycles"], (path, unit))

    def test_a_comparison_finds_the_edit_and_credits_nothing_else(self):
        for folder, entry in self.changes():
            gain = entry["before_cycles"] - entry["after_cycles"]
            if not rearranges(entry["edit"]) or gain <= 0:
                continue
            (launch,) = self.json("compare", folder / "before", folder / "after")["pairs"][0]["launches"]
            (change,) = launch["attribution"]["changes"]
            self.assertEqual(":".join(filter(None, (change["waits_for"], change["pipe"]))), entry["edit"][1])
            self.assertEqual([row["edit"] for row in launch["predictions"] if row["followed"]], [entry["edit"]], folder)


class WhatIf(Case):
    def trace(self, instructions, name="a"):
        return formats.write_trace(self.directory / name / "trace.json", instructions)

    def test_edits_combine_and_both_timelines_are_drawn(self):
        trace = self.trace(pipeline())
        edits = ("--add-buffer", "mte2", "--scale", "op.cpp:10=0.5")
        real = self.launch(self.trace(pipeline(buffers=2, load=300), "b"), *B1)["span_cycles"]
        (launch,) = self.json("whatif", trace, *B1, *edits, "--out", "out")["launches"]

        self.assertAlmostEqual(launch["predicted_cycles"], real, delta=8)
        self.assertEqual(launch["critical_path"]["by_line"][0]["location"], "op.cpp:20")
        self.assertEqual(json.loads((self.directory / "out/whatif.json").read_text())["launches"][0], launch)
        self.assertNotIn("baseline", launch)
        (picture,) = (path.read_text() for path in (self.directory / "out").glob("*blocks*.svg"))
        self.assertRegex(picture, "(?s)Recorded.*Predicted")
        for language in ("en", "zh"):
            self.assertNotRegex(self.ctl("whatif", trace, *B1, *edits, "--lang", language).stdout, r"\{\w+[:}]")

    def test_a_hot_line_has_its_executions_on_the_path_and_what_halving_it_gains(self):
        launch = self.launch(self.trace(pipeline(buffers=2)), *B1)
        load, compute = launch["critical_path"]["by_line"][:2]

        # Every load is on the path, and only the last of the eight additions.
        self.assertEqual((load["executions"], compute["executions"]), (8, 1))
        for line, halved in ((load, pipeline(buffers=2, load=300)), (compute, pipeline(buffers=2, compute=200))):
            real = launch["span_cycles"] - self.launch(self.trace(halved, "b"), *B1)["span_cycles"]
            self.assertAlmostEqual(line["gain_if_halved_cycles"], real, delta=8)

    def test_bad_edits_and_partial_captures_are_explained(self):
        trace = self.trace(pipeline())

        self.refused("whatif", trace, *B1, "--add-buffer", "UB", saying="takes the pipe that writes")
        self.refused("whatif", trace, *B1, "--drop-wait", "MTE3", saying="as in MTE3:MTE2")
        self.refused("whatif", trace, *B1, "--scale", "VADD=-1", saying="a factor from 0")
        self.refused("whatif", trace, *B1, "--scale", "VMUL=2", saying="'VMUL'")
        self.assertIn("no buffer that CUBE writes", self.ctl("whatif", trace, *B1, "--add-buffer", "CUBE").stdout)
        trace.write_text(trace.read_text()[:-2000])
        (launch,) = self.json("whatif", trace, *B1, "--add-buffer", "MTE2", status=3)["launches"]
        self.assertEqual((launch["predicted_cycles"], launch["not_predicted"]["code"]), (None, "replay.partial"))

    def compared(self, baseline, candidate):
        comparison = self.json("compare", self.trace(baseline), self.trace(candidate, "b"), *B1)
        return comparison["pairs"][0]["launches"][0], " ".join(comparison["reasons"])

    def test_a_loss_is_split_among_its_changes(self):
        launch, reasons = self.compared(pipeline(buffers=2), pipeline(load=800))
        buffer, work = launch["attribution"]["changes"]

        self.assertEqual(buffer["kind"], "buffer")
        self.assertEqual((work["place"]["location"], work["gain_cycles"]), ("op.cpp:10", -1600))
        self.assertAlmostEqual(launch["attribution"]["unattributed_cycles"], 0, delta=8)
        self.assertRegex(reasons, r"lost cycles, a replay accounts for .* go from 2 to 1 \(op.cpp:10\), which costs")

    def test_a_path_that_merely_moved_credits_no_advice(self):
        (row,) = self.compared(pipeline(buffers=2), pipeline(buffers=2, compute=900))[0]["predictions"]

        self.assertEqual(row["rule"], "transfer-bound")
        self.assertEqual((row["moved"], row["followed"], row["happened"]), (True, False, False))


class Demos(DaemonCase):
    def test_each_real_gain_lies_in_the_predicted_range(self):
        for name in ("double-buffer", "scalar-handshake", "cube-vector", "core-imbalance"):
            printed = self.ctl("demo", name, "--out", name).stdout
            reports = self.directory / name / "reports"
            (launch,) = json.loads((reports / "comparison.json").read_text())["pairs"][0]["launches"]
            seen = launch["attribution"]

            self.assertTrue(seen["low_cycles"] <= seen["gain_cycles"] <= seen["high_cycles"], (name, seen))
            self.assertRegex(printed, "gain is {predicted_gain_cycles:,} .*real gain is {gain_cycles:,}".format(**seen))
            self.assertTrue(launch["predictions"][0]["happened"], name)
            if name == "scalar-handshake":
                baseline = self.launch(reports / "archives/baseline.tar.zst")
                advised = baseline["findings"][0]["gain"]
                self.assertTrue(advised["low_cycles"] <= seen["gain_cycles"] <= advised["high_cycles"], advised)
                self.assertEqual(baseline["phases"]["steady_state"]["start_cycle"], 2252)
            archived = self.json("whatif", reports / "archives/baseline.tar.zst", *launch["predictions"][0]["edit"])
            self.assertEqual(archived["launches"][0]["gain_cycles"], launch["predictions"][0]["predicted_gain_cycles"])

    def test_a_job_is_replayed_by_its_number(self):
        job = self.submit(self.operator())
        (launch,) = self.json("whatif", job["id"], "--add-buffer", "MTE2")["launches"]
        self.assertEqual((launch["span_cycles"], launch["predicted_cycles"]), (8041, 5220))


if __name__ == "__main__":
    main()
