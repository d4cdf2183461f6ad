"""Data movement from the addresses: its figures, its rules, and the map of a buffer."""

from dataclasses import replace
from xml.etree import ElementTree

from support import formats
from support.harness import Case, main
from support.timeline import Unit, pipeline

SOC = ("--soc", "Ascend910B1")
INPUT, TABLE, OUTPUT = 0x10000000, 0x20000000, 0x30000000
TILES, TILE = 8, 16384
APART = TILE + 256  # in other banks than address 0


class Program:
    """An A2's vector unit that does one thing at a time. Each line of op.cpp has its own instructions."""

    def __init__(self, name="core0.veccore0"):
        self.unit = Unit(name)
        # A capture without any wait is not replayed.
        self.now = self.unit.flag("VECTOR", "SCALAR", 100, 100)
        self.run(1, "SCALAR", "MOV_SPR_XN", 2, "SPR:CTRL, XN:X0=0,")
        self.set_mask(2)

    def add(self, line, pipe, name, cycles, detail=""):
        self.now = self.unit.add(pipe, name, self.now, self.now + cycles, detail, f"op.cpp:{line}")

    def run(self, line, pipe, name, cycles, detail):
        self.add(line, pipe, name, cycles, detail)
        self.add(line, "ALL", "BAR", 1, "PIPE:ALL,")
        self.add(line, "SCALAR", "ADD_IMM", 1)

    def set_mask(self, line):
        for half in (0, 1):
            self.run(100 * line + half, "VECTOR", "MOVEMASK", 16, f"Pos:{half}, XN:X0=0xffffffffffffffff,")

    def move(self, line, pipe, name, cycles, ends, source, target):
        self.run(line, pipe, name, cycles, f"{ends}, XD:X2={target:#x}, XN:X0={source:#x}, XM:X1={TILE << 11 | 16:#x},")

    def load(self, line, source, target):
        self.move(line, "MTE2", "MOV_OUT_TO_UB", 600, "Src:OUT, Dst:UB", source, target)

    def store(self, line, source, target):
        self.move(line, "MTE3", "MOV_UB_TO_OUT", 300, "Src:UB, Dst:OUT", source, target)

    def sum(self, line, first, second, cycles=90):
        """Into the first, in 64 repeats."""
        operands = f"XD:X0={first:#x}, XN:X1={first:#x}, XM:X2={second:#x}, XT:X3=0x4000080808010101, Dtype:F16,"
        self.run(line, "VECTOR", "VADD", cycles, operands)

    def loop(self, body, count=TILES):
        for tile in range(count):
            body(tile)
            self.add(90, "FLOWCTRL", "ENDLOOP", 1, f"Iter:{tile + 1}")
        return self.unit.finish()


def tiles(name="core0.veccore0", first=0, offset=0, table=None, second=APART, cycles=90, masks=0, control=0,
          count=TILES):
    """Adds two inputs, tile by tile. With `table`, the second has only so many tiles, which come round again."""
    program = Program(name)
    program.run(3, "SCALAR", "MOV_SPR_XN", 2, f"SPR:CTRL, XN:X0={control:#x},")

    def body(tile):
        at = TILE * (first + tile)
        program.load(10, INPUT + offset + at, 0)
        program.load(11, TABLE + offset + (at % (TILE * table) if table else at), second)
        for line in range(20, 20 + masks):
            program.set_mask(line)
        program.sum(30, 0, second, cycles)
        program.store(40, 0, OUTPUT + at)
    return program.loop(body, count)


def serial(size):
    """Loads into one buffer of that size, and computes there."""
    def detail(each):
        if each.name == "MOV_OUT_TO_UB":
            return f"Src:OUT, Dst:UB, XD:X2=0, XN:X0={INPUT + each.start * size:#x}, XM:X1={size << 11 | 16:#x},"
        return "XD:X0=0, XN:X1=0, XM:X2=0, XT:X3=0x4000080808010101, Dtype:F16," if each.name == "VADD" else each.detail

    return [replace(each, detail=detail(each), size=0) for each in pipeline()]


def three_stages(size):
    """One input buffer and one output buffer, each of that size. Only a second one of both lets the stages overlap."""
    made = Unit()
    loader = vector = storer = made.add("SCALAR", "MOV_XD_IMM", 1000, 1010)
    operands = f"Reads:UB=0+{size}, Writes:UB={size}+{size},"
    for tile in range(16):
        rest = f"XM:X1={size << 11 | 16:#x},"
        if tile:
            loader = made.flag("VECTOR", "MTE2", vector - 1, loader)
        loader = made.add("MTE2", "MOV_OUT_TO_UB", loader, loader + 600,
                          f"Src:OUT, Dst:UB, XD:X2=0, XN:X0={INPUT + tile * size:#x}, {rest}", "op.cpp:10")
        vector = made.flag("MTE2", "VECTOR", loader, vector)
        if tile:
            vector = made.flag("MTE3", "VECTOR", storer, vector)
        vector = made.add("VECTOR", "VADD", vector, vector + 500, operands, "op.cpp:20")
        storer = made.flag("VECTOR", "MTE3", vector, storer + 1)
        storer = made.add("MTE3", "MOV_UB_TO_OUT", storer, storer + 600,
                          f"Src:UB, Dst:OUT, XD:X2={OUTPUT + tile * size:#x}, XN:X0={size:#x}, {rest}", "op.cpp:30")
        loader, vector = loader + 1, vector + 2
    return made.finish()


def finding_of(launch, rule):
    return next((finding for finding in launch["findings"] if finding["rule"] == rule), None)


class Memory(Case):
    def trace(self, instructions):
        return formats.write_trace(self.directory / "trace.json", instructions)

    def analysed(self, instructions, *words):
        return self.launch(self.trace(instructions), *SOC, *words)

    def assert_gain_comes_true(self, rule, faulty, fixed):
        """Returns the finding."""
        before, after = self.analysed(faulty), self.analysed(fixed)
        finding, saved = finding_of(before, rule), before["span_cycles"] - after["span_cycles"]

        self.assertIsNone(finding_of(after, rule))
        self.assertAlmostEqual(finding["gain"]["cycles"], saved, delta=0.15 * saved)
        return finding

    def test_gemv_moves_everything_twice(self):
        run = next((self.corpus() / "sim-gemv").glob("OPPROF_*"))
        for source in (run / "simulator/trace.json", run / "dump"):
            launch = self.launch(source, *SOC)
            memory, unit = launch["memory"], launch["memory"]["units"]["core0.veccore1"]
            self.assertEqual((memory["loaded_bytes"], memory["distinct_loaded_bytes"]), (2632192, 1314048))
            self.assertEqual((memory["stored_bytes"], memory["distinct_stored_bytes"]), (2560, 1280))
            self.assertIn("duplicate-work", [finding["rule"] for finding in launch["findings"][:3]])
            # Its VAXPY reads halves and floats, which no other address would keep apart.
            self.assertIsNone(finding_of(launch, "bank-conflict"))
            self.assertEqual(unit["duplicate_of"], "core0.veccore0")
            # This release's trace does not say which half of the mask a write sets, so fewer are certain.
            self.assertTrue(1900 < unit["redundant_mask_writes"] <= 2114)
        self.assertEqual((unit["redundant_mask_writes"], unit["mask_writes"]), (2114, 2248))
        self.assertEqual((memory["decoded_share"], unit["touched_bytes"]), (1, {"UB": 70784}))

    def test_duplicate_work(self):
        halves = tiles(count=TILES // 2) + tiles("core0.veccore1", first=TILES // 2, count=TILES // 2)
        finding = self.assert_gain_comes_true("duplicate-work", tiles() + tiles("core0.veccore1"), halves)

        self.assertEqual(finding["place"]["location"], "op.cpp:40")
        self.assertEqual(finding["units"], ["core0.veccore0", "core0.veccore1"])

    def test_atomic_stores_to_one_address_are_no_duplicates(self):
        adding = tiles(control=1 << 6) + tiles("core0.veccore1", control=1 << 6)
        self.assertIsNone(finding_of(self.analysed(adding), "duplicate-work"))

    def test_repeated_load(self):
        program = Program()
        program.load(11, TABLE, APART)

        def body(tile):
            program.load(10, INPUT + TILE * tile, 0)
            program.sum(30, 0, APART)
            program.store(40, 0, OUTPUT + TILE * tile)
        finding = self.assert_gain_comes_true("repeated-load", tiles(table=1), program.loop(body))

        self.assertEqual(finding["place"]["location"], "op.cpp:11")
        self.assertEqual((finding["values"]["count"], finding["values"]["kept_bytes"]), (TILES - 1, TILE))

    def test_data_is_advised_to_be_kept_only_where_it_fits(self):
        finding = finding_of(self.analysed(tiles(table=11, count=22)), "repeated-load")

        self.assertEqual((finding["values"]["kept_bytes"], finding["values"]["room_bytes"]), (11 * TILE, 11 * TILE))
        self.assertIsNone(finding_of(self.analysed(tiles(table=12, count=24)), "repeated-load"))

    def test_a_unit_outside_the_capture_may_have_written_the_data(self):
        for name, found in (("NOP", True), ("WAIT_FLAG_DEVI", False)):
            program = Program()
            loads = program.loop(lambda _: (program.add(9, "FLOWCTRL", name, 5, "UIMM:1,"), program.load(10, TABLE, 0)))
            self.assertEqual(finding_of(self.analysed(loads), "repeated-load") is not None, found)

    def test_misaligned_transfer(self):
        finding = finding_of(self.analysed(tiles(offset=32)), "misaligned-transfer")

        self.assertEqual((finding["confidence"], finding["gain"]), ("to_be_confirmed", None))
        self.assertEqual(finding["values"]["count"], 2 * TILES)
        self.assertAlmostEqual(finding["cycles"], 0.3 * 2 * TILES * 600, delta=20)
        self.assertIn(finding["place"]["location"], ("op.cpp:10", "op.cpp:11"))
        self.assertIsNone(finding_of(self.analysed(tiles(offset=512)), "misaligned-transfer"))

    def test_redundant_mask(self):
        finding = self.assert_gain_comes_true("redundant-mask", tiles(masks=4), tiles())

        self.assertEqual((finding["values"]["count"], finding["values"]["writes"]), (8 * TILES, 8 * TILES + 2))

    def test_bank_conflict(self):
        finding = self.assert_gain_comes_true("bank-conflict", tiles(second=TILE, cycles=90 + 64), tiles())

        self.assertEqual((finding["variant"], finding["confidence"]), ("bank-address", "to_be_confirmed"))
        self.assertEqual(finding["place"]["location"], "op.cpp:30")

    def test_advice_to_add_a_buffer_says_whether_it_fits(self):
        for size, words, fits, saying in ((6 * TILE, SOC, True, "It fits"), (7 * TILE, (), None, "It may not fit"),
                                          (6 * TILE + 32, SOC, False, "It does not fit")):
            trace = self.trace(serial(size))
            finding = finding_of(self.launch(trace, *words), "serial-stages")
            self.assertEqual((finding["values"]["fits"], finding["confidence"] == "confirmed"), (fits, bool(fits)))
            report = self.ctl("analyze", trace, *words).stdout
            self.assertIn(saying, report)
            self.assertEqual("in UB, which fits only with smaller tiles" in report, fits is False)

    def test_the_plan_says_when_its_buffers_fit_only_one_at_a_time(self):
        for size, together in ((3 * TILE, True), (3 * TILE + 32, False)):
            launch = self.analysed(three_stages(size))
            findings = [finding_of(launch, rule) for rule in ("serial-stages", "output-buffer-held")]
            fixes = [action["fix"]["code"] for step in launch["plan"]["steps"] for action in step["actions"]]

            self.assertEqual([finding["values"]["fits"] for finding in findings], [True, True])
            self.assertEqual([code == "buffer.needs-room-together" for code in fixes], [False, not together])

    def test_that_holds_too_where_barriers_hide_the_buffers(self):
        launch = self.analysed(tiles())
        costs = [finding_of(launch, rule)["values"]["cost_instead"] for rule in ("serial-stages", "output-buffer-held")]

        self.assertEqual([cost["values"]["bytes"] for cost in costs], [2 * TILE, TILE])

    def test_the_report_has_a_map_and_the_decoded_share(self):
        program = Program()
        program.run(5, "VECTOR", "VGATHER", 30, "XD:X0=0, XN:X1=0x400, XT:X3=0x100000000000000, Dtype:B16,")
        copies = program.loop(lambda _: (program.load(10, INPUT, 0x8000), program.store(40, 0x8000, OUTPUT)), 2)
        self.ctl("analyze", self.trace(copies), *SOC, "--out", self.directory / "out")
        report = (self.directory / "out/analysis-report.md").read_text()
        picture = ElementTree.parse(self.directory / "out/analysis-buffer-1.svg").getroot()

        self.assertIn("80.0% of the instructions that touch memory", report)
        self.assertIn("touches 16,384 of the buffer's 196,608 bytes (8.3%). This is an estimate", report)
        self.assertIn("| 0x8000 | 16,384 | op.cpp:10 (MOV_OUT_TO_UB) ×2 | op.cpp:40 (MOV_UB_TO_OUT) ×2 |", report)
        self.assertIn("analysis-buffer-1.svg", report)
        bars = sorted((float(bar.get("x")), bar.get("class")) for bar in picture if bar.get("height") == "8")
        self.assertEqual([kind for _, kind in bars], ["work", "issue"] * 2)
        self.assertIn("written by MTE2; read by MTE3", (self.directory / "out/analysis-report.html").read_text())


if __name__ == "__main__":
    main()
