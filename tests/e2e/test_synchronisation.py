"""Races, hangs and needless syncs: on the recorded GEMV, on edited copies of its dumps, and in a gate."""

import json
import re
from collections import Counter

from support.harness import ROOT, Case, DaemonCase, main

UNIT = "core0.veccore0"
FAULTS = (ROOT / "tests/e2e/faults.c").read_text()


def races_of(launch):
    return {(hazard["flag"]["from"], hazard["flag"]["to"]) for hazard in launch["hazards"] if hazard["kind"] == "race"}


def pc_of(line):
    """The last four digits."""
    return re.search(r"PC: 0x1168(\w+)|$", line)[1]


def cycle_of(line):
    return int(re.search(r"\[(\d+)\]|$", line)[1] or 10**9)


class Gemv(Case):
    def capture(self):
        return next(self.corpus().glob("sim-gemv/OPPROF_*"))

    def edited(self, edit, status=0):
        """Analyses one unit's dumps, after `edit` has changed the lines of each log."""
        folder = self.directory / "dump"
        folder.mkdir(exist_ok=True)
        for log in self.capture().glob(f"dump/{UNIT}.instr_*log.dump"):
            (folder / log.name).write_text("".join(edit(log.read_text().splitlines(True))))
        return self.launch(folder, status=status)

    def without(self, text):
        return self.edited(lambda lines: [line for line in lines if text not in line])

    def test_it_has_no_hazard_and_most_handshakes_are_needless(self):
        for source in (self.capture(), self.capture() / "simulator/trace.json"):
            launch = self.launch(source)
            (finding,) = [finding for finding in launch["findings"] if "needless_pairs" in finding["values"]]

            self.assertEqual((launch["hazards"], launch["synchronisation"]["within_pipes"]), ([], []))
            self.assertEqual(finding["rule"], "scalar-handshake")
            self.assertEqual((finding["values"]["needless_pairs"], finding["values"]["pairs"]), (2016, 2080))
            self.assertAlmostEqual(finding["gain"]["share_of_span"], 0.27, delta=0.005)
            self.assertIn("PipeBarrier of that pipe before VAXPY at PC 0x1168ddbc", finding["advice"])

    def test_a_line_that_is_damaged_or_lost_confirms_no_hazard_and_no_needless_flag(self):
        def spoil(replacement, logs=(0, 1)):
            """Replaces the first wait for a load, in some of the unit's two logs."""
            def edit(lines):
                at = next(at for at, line in enumerate(lines) if "WAIT_FLAG" in line and "PIPE:MTE2, TRIG" in line)
                return [*lines[:at], replacement(lines[at]), *lines[at + 1:]] if next(numbers) in logs else lines

            numbers = iter((0, 1))
            return self.edited(edit)

        for launch in (spoil(lambda line: f"\x1b[32m{line}"), spoil(lambda _: "", [0]), spoil(lambda _: "", [1])):
            checked = launch["synchronisation"]
            self.assertEqual({hazard["confidence"] for hazard in launch["hazards"]}, {"to_be_confirmed"})
            self.assertIn("unchecked.lost-records", [notice["code"] for notice in checked["unchecked"]])
            self.assertIsNone(checked["units"][UNIT]["needless_flag_pairs"])
        remarked = spoil(lambda line: f"a remark\n{line}")
        self.assertEqual(remarked["synchronisation"], self.edited(list)["synchronisation"])

    def test_deleting_a_needed_channel_gives_its_race(self):
        loads = [("MTE2", "VEC", flag) for flag in range(4)]
        for source, target, flag in (*loads, ("VEC", "SCALAR", 0), ("SCALAR", "VEC", 0), ("VEC", "MTE3", 0)):
            with self.subTest((source, target, flag)):
                self.assertIn((source.replace("VEC", "VECTOR"), target.replace("VEC", "VECTOR")),
                              races_of(self.without(f"PIPE:{source}, TRIGGER PIPE:{target}, FLAG ID:{flag}")))
        self.assertIn(("VECTOR", "MTE2"), races_of(self.without("PIPE:VEC, TRIGGER PIPE:MTE2")))

    def test_deleting_the_needless_ones_gives_none(self):
        def once_a_tile(lines):
            kept = {"dd90": 0, "dda0": 31, "dda4": 31, "ddc0": None, "cf74": None}
            runs = Counter()
            for line in lines:
                pc = pc_of(line)
                if pc not in kept or runs[pc] % 32 == kept[pc]:
                    yield line
                runs[pc] += 1

        launch = self.edited(once_a_tile)
        checked = launch["synchronisation"]
        self.assertEqual((launch["hazards"], checked["units"][UNIT]["flag_pairs"]), ([], 2218 - 2016))
        self.assertNotIn("unchecked.unknown-work", [notice["code"] for notice in checked["unchecked"]])
        self.assertEqual([entry["second"]["instruction"] for entry in checked["within_pipes"]], ["VAXPY"])

    def test_a_flag_without_its_last_wait_is_left_set(self):
        (hazard,) = self.without("PC: 0x1168de98")["hazards"]
        self.assertEqual((hazard["kind"], hazard["flag"]), ("left-set", {"from": "VECTOR", "to": "MTE2", "id": 3}))

    def test_a_hang_names_its_wait_and_a_cut_is_no_hang(self):
        def without_a_set(line):
            """The loads go on, while VECTOR waits for the first tile and the scalar for VECTOR."""
            return pc_of(line) != "cf20" and cycle_of(line) <= (17898 if "MTE2     :" in line else 16000)

        launch = self.edited(lambda lines: filter(without_a_set, lines), status=3)
        (hang,) = launch["hazards"]
        self.assertEqual((hang["kind"], hang["confidence"]), ("hang", "confirmed"))
        self.assertIn("WAIT_FLAG at PC 0x1168dcc8 waits for flag 0 from MTE2 to VECTOR", hang["message"])
        for cycle in (16000, 16239, 16266):
            cut = self.edited(lambda lines, end=cycle: (line for line in lines if cycle_of(line) <= end), status=3)
            self.assertEqual(cut["hazards"], [])

    def test_dropping_a_wait_keeps_what_the_data_needs(self):
        def predict(wait):
            (launch,) = self.json("whatif", self.capture(), "--drop-wait", wait)["launches"]
            self.assertEqual(launch["notices"][0]["code"], "whatif.checked")
            return launch["gain_cycles"] / launch["span_cycles"]

        self.assertAlmostEqual(predict("VECTOR:SCALAR"), 0.27, delta=0.005)
        self.assertLess(predict("MTE2:VECTOR"), 0.005)


class Gate(DaemonCase):
    def test_the_demo_is_faster_and_is_stopped_for_its_race(self):
        job = self.json("demo", "race", "--out", "demo", status=1)
        reports = self.directory / "demo/reports"
        (pair,) = json.loads((reports / "comparison.json").read_text())["pairs"]
        sides = [reports / f"archives/{side}.tar.zst" for side in ("baseline", "candidate")]

        self.assertEqual(job["verdict"], "broken")
        self.assertLess(pair["launches"][0]["figures"][0]["ratio"], -0.5)
        self.assertNotIn("eliminated", [finding["status"] for finding in pair["launches"][0]["findings"]])
        self.assertIn({"from": "MTE3", "to": "MTE2", "id": None}, [race["flag"] for race in pair["new_races"]])
        self.ctl("compare", *sides, "--gate", "--races", "fail", "--summary", "summary.md", status=1)
        summary = (self.directory / "summary.md").read_text()
        self.assertIn("new race between relu.c:24 (VRELU) and relu.c:16", summary.splitlines()[0])
        self.assertRegex(summary, r"\| relu.c:16 \| msim_load")
        self.assertRegex(self.json("compare", *sides, "--gate")["caveats"][0], "^new race")
        self.assertEqual(self.json("compare", *sides, "--gate", "--races", "off")["caveats"], [])
        self.assertNotRegex(self.ctl("compare", *sides, "--lang", "zh").stdout, r"\{\w+[:}]")
        self.refused("compare", *sides, "--races", "yes", saying="fail, warn or off")

        # The wait is needed, so it is no advice to drop it. A second buffer is.
        findings = self.launch(sides[0])["findings"]
        self.assertEqual([finding["rule"] for finding in findings if finding["gain"]], ["serial-stages"])
        gains = [self.json("whatif", sides[0], *edit.split())["launches"][0]["gain_cycles"]
                 for edit in ("--drop-wait MTE3:MTE2", "--add-buffer MTE2", "--add-buffer MTE2 --drop-wait MTE3:MTE2")]
        self.assertEqual(gains[0], 0)
        self.assertAlmostEqual(gains[2] / gains[1], 1, delta=0.01)

    def test_the_gain_of_needless_syncs_is_what_removing_them_gives(self):
        job = self.submit(self.operator(files={"kernel.c": FAULTS}, backend="model", soc=None, kernel="needless_sync",
                                        build="cc -o kernel kernel.c", run=["./kernel"]))
        faulty, fixed = self.json("report", job["id"])["launches"]
        finding = next(finding for finding in faulty["findings"] if finding["rule"] == "needless-sync")

        self.assertEqual(finding["values"]["needless_pairs"], 16)
        self.assertEqual(finding["place"]["excerpt"], "HAND_OVER(MSIM_VECTOR, MSIM_MTE2);")
        predicted = faulty["span_cycles"] - finding["gain"]["cycles"]
        self.assertAlmostEqual(predicted / fixed["span_cycles"], 1, delta=0.005)


if __name__ == "__main__":
    main()
