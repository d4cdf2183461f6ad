"""Captures that are read in parallel, and the limits on what a capture may hold."""

import gzip
import json
import resource
import subprocess

from support import formats, large
from support.harness import Case, is_sanitized, main
from support.timeline import pipeline

B1 = ("--soc", "Ascend910B1")


class Threads(Case):
    def setUp(self):
        super().setUp()
        self.instructions = large.handshakes(200)
        self.path = large.write_trace(self.directory / "trace.json", self.instructions, 8)

    def with_threads(self, count, path, status=0):
        self.environment["MSIM_THREADS"] = str(count)
        return self.launch(path, *B1, status=status)

    def test_the_result_is_the_same_for_any_count_and_for_a_stream(self):
        alone = self.with_threads(1, self.path)
        dumps = large.write_dumps(self.directory / "dump", self.instructions, 8)
        self.assertEqual(alone["instruction_counts"]["total"], 8 * len(self.instructions))
        for count in (2, 3, 16):
            self.assertEqual(self.with_threads(count, self.path), alone)
        self.assertEqual(self.with_threads(3, dumps), self.with_threads(1, dumps))
        self.assertEqual(self.with_threads(3, dumps)["units"], alone["units"])
        self.path.write_bytes(gzip.compress(self.path.read_bytes(), 1))
        self.assertEqual(self.with_threads(3, self.path), alone)

    def test_text_that_looks_like_the_end_of_an_event_splits_none(self):
        expected = self.with_threads(1, self.path)["units"]
        self.path.write_text(self.path.read_text().replace('"cname":"startup"', '"cname":"},{","more":[{},{}]'))
        self.assertEqual(self.with_threads(3, self.path)["units"], expected)

    def test_damage_keeps_its_position_and_a_cut_file_its_start(self):
        text = self.path.read_text()
        place = text.index('"dur":', 6_000_000) + len('"dur"')
        self.environment["MSIM_THREADS"] = "3"
        self.path.write_text(f"{text[:place]}?{text[place + 1:]}")
        self.refused("analyze", self.path, saying=f"at byte {place}:")
        self.path.write_text(text[:10_000_000])
        self.assertEqual(self.with_threads(3, self.path, 3), self.with_threads(1, self.path, 3))


class Limits(Case):
    def refused_under_a_cap(self, path, saying):
        def cap():
            resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))

        self.environment["MSIM_THREADS"] = "2"
        # AddressSanitizer reserves terabytes.
        self.assertRegex(self.ctl("analyze", path, status=2, preexec_fn=None if is_sanitized() else cap).stderr, saying)

    def test_nesting_and_the_length_of_a_string(self):
        deep = formats.write(self.directory / "deep.json", '{"traceEvents":[{"args":{"a":' + "[" * 10**6)
        self.refused_under_a_cap(deep, "limit of 64")
        subprocess.run("""(printf '{"traceEvents":[{"name":"'; head -c 1G /dev/zero | tr '\\0' a) | zstd -1 >long.json.zst""", shell=True, cwd=self.directory, check=True)
        self.refused_under_a_cap("long.json.zst", "64 MiB")

    def test_events_units_and_unpacked_size(self):
        path = formats.write_trace(self.directory / "trace.json", pipeline(blocks=100))
        event = json.loads(path.read_text())["traceEvents"][1]
        units = formats.write(self.directory / "units.json", formats.trace_text({**event, "pid": name} for name in large.unit_names(5000)))
        subprocess.run("zstd -q trace.json && tar --zstd -cf run.tar.zst trace.json", shell=True, cwd=self.directory, check=True)

        self.refused_under_a_cap(units, "4,?096")
        self.environment["MSIM_MAX_UNPACKED"] = "64K"
        for packed in ("trace.json.zst", "run.tar.zst"):
            self.refused_under_a_cap(packed, "MSIM_MAX_UNPACKED")
        self.environment["MSIM_MAX_EVENTS"] = "100"
        for capture in (path, formats.write_dumps(self.directory / "dump", pipeline(blocks=100))):
            self.refused_under_a_cap(capture, "MSIM_MAX_EVENTS")


if __name__ == "__main__":
    main()
