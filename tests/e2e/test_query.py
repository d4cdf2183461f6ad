"""msimctl query, its export, and msimctl why."""

import csv
import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

from support import formats
from support.harness import ROOT, Case, main
from support.timeline import pipeline, stripes

B1 = ("--soc", "Ascend910B1")


class Asking(Case):
    def trace(self, instructions):
        return formats.write_trace(self.directory / "trace.json", instructions)

    def rows(self, path, sql, *words):
        return self.json("query", path, sql, *words)["rows"]


class Queries(Asking):
    def test_the_recorded_gemv(self):
        path = self.corpus() / "sim-gemv"
        launch = self.launch(path)
        ((span, count, work, loaded, stuck),) = self.rows(path, """
            SELECT max(end_cycle) - min(start_cycle), count(*), sum(kind = 'work' AND pipe = 'VECTOR'),
                   (SELECT sum(bytes) FROM accesses JOIN (SELECT id FROM instructions WHERE pipe = 'MTE2')
                    ON id = instruction_id WHERE space = 'global'),
                   sum(on_path AND slack > 0)
            FROM instructions""")

        self.assertEqual((span, loaded, stuck), (72277, 2632192, 0))
        self.assertEqual((count, work), (launch["instruction_counts"]["total"], launch["instruction_counts"]["VECTOR"]))

    def test_device_and_system_captures(self):
        device, system = self.corpus() / "device-gemv", self.corpus() / "system/a2-db"
        slowest = "SELECT unit, value FROM counters WHERE counter = 'duration_us' ORDER BY value DESC LIMIT 1"
        ((count, total),) = self.rows(system, "SELECT sum(executions), sum(total_us) FROM operators")
        tasks = self.launch(system)["tasks"]

        self.assertEqual(self.rows(device, slowest), [["core7.veccore1", 490.170013]])
        self.assertEqual(self.rows(device, "SELECT count(*) FROM counters WHERE counter = 'MTE2_us'"), [[60]])
        self.assertEqual(self.rows(device, "SELECT rule FROM findings WHERE rank = 1"), [["core-imbalance"]])
        self.assertEqual((count, round(total, 3)), (tasks["kernel_count"], tasks["kernel_us"]))

    def test_slack_waits_and_findings(self):
        trace = self.trace(pipeline(buffers=2))
        slack = "SELECT slack, on_path FROM instructions WHERE name = 'VADD' ORDER BY start_cycle DESC LIMIT 2"
        (last, before) = self.rows(trace, slack, *B1)
        waits = "SELECT signal_pipe, count(*) FROM waits WHERE pipe = 'VECTOR' GROUP BY 1"

        self.assertEqual((last, before[1]), ([0, 1], 0))
        self.assertAlmostEqual(before[0], 200, delta=4)
        self.assertEqual(self.rows(trace, waits, *B1), [["MTE2", 8]])
        self.assertEqual(self.rows(trace, "SELECT place, bytes FROM transfers", *B1), [["op.cpp:10", 8 * 32768]])

    def test_the_export_has_the_same_tables_and_the_manual_names_them(self):
        trace = self.trace(pipeline())
        manual = (ROOT / "docs/query.md").read_text()
        self.ctl("export", trace, *B1, "--sqlite", "--out", "out.db")

        with closing(sqlite3.connect(self.directory / "out.db")) as database:
            for table, columns in self.json("query", trace, *B1)["rows"]:
                stored = [list(row) for row in database.execute(f"SELECT * FROM {table}")]
                self.assertEqual(self.rows(trace, f"SELECT * FROM {table}", *B1), stored, table)
                documented = re.findall(r"`(\w+)`", re.search(rf"^\| `{table}` .*", manual, re.M).group())
                self.assertIn(documented[1:], ([], columns.split(", ")))

    def test_grouping_and_ordering_agree_with_a_plain_table(self):
        trace = self.trace(pipeline() + pipeline("core1.veccore0", blocks=3))
        self.ctl("export", trace, *B1, "--sqlite", "--out", "out.db")

        with closing(sqlite3.connect(self.directory / "out.db")) as database:
            for sql in ("SELECT location, unit, count(*), sum(cycles) FROM instructions GROUP BY 1, 2",
                        "SELECT kind, pc FROM instructions ORDER BY kind DESC, pc",
                        *(f"SELECT pc, count(*), min(slack) FROM instructions WHERE kind {test} GROUP BY pc"
                          for test in ("= 'wait'", "IN ('work', 'wait')", "= x'776f726b'", "= 'WORK' COLLATE NOCASE",
                                       "= 'work' AND kind = lower('WAIT')")),
                        "SELECT DISTINCT name FROM instructions WHERE unit = 'core1.veccore0' ORDER BY name",
                        "SELECT count(*) FROM instructions WHERE unit = 'CORE1.veccore0' COLLATE NOCASE OR id = '3'"):
                self.assertEqual(self.rows(trace, sql, *B1), [list(row) for row in database.execute(sql)], sql)

    def test_text_stays_text(self):
        trace = self.trace([replace(each, name=each.name.replace("VADD", '=1+"1"')) for each in pipeline()])
        sql = "SELECT DISTINCT name AS 'a, b', 1 << 60, NULL FROM instructions WHERE location = 'op.cpp:20'"
        printed = self.ctl("query", trace, *B1, sql + " AND kind = 'work'", "--csv").stdout

        self.assertEqual(list(csv.reader(printed.splitlines())),
                         [["a, b", "1 << 60", "NULL"], ['\'=1+"1"', str(1 << 60), ""]])
        self.assertNotIn("\x1b", self.ctl("query", trace, *B1, "SELECT char(27) || '[31m'").stdout)

    def test_a_query_only_reads_and_is_bounded(self):
        trace = self.trace(pipeline())
        endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"

        for sql in ("DELETE FROM findings", "ATTACH 'other.db' AS other", "VACUUM INTO 'other.db'", "PRAGMA page_size"):
            self.refused("query", trace, *B1, sql, saying="can only read")
        self.refused("query", trace, *B1, "SELECT load_extension('other')", saying="not authorized")
        self.refused("query", trace, *B1, "SELECT 1; SELECT 2", saying="exactly one")
        self.refused("query", trace, *B1, "SELECT strat FROM instructions", saying="no such column: strat")
        self.refused("query", trace, *B1, endless.format("max(i)"), "--timeout", "1", saying="took over 1 s")
        self.assertFalse((self.directory / "other.db").exists())
        answer = self.json("query", trace, *B1, endless.format("i"), "--limit", "3")
        self.assertEqual((answer["rows"], answer["truncated"]), ([[1], [2], [3]], True))

    def test_a_partial_capture_says_so_and_has_no_slack(self):
        trace = self.trace(pipeline())
        trace.write_text(trace.read_text()[:-2000])
        answer = self.json("query", trace, *B1, "SELECT count(slack) FROM instructions")

        self.assertEqual((answer["complete"], answer["rows"]), (False, [[0]]))
        self.assertIn(answer["failure"], self.ctl("query", trace, *B1, "SELECT 1").stderr)


class Why(Asking):
    def causes(self, answer):
        return [(step["cause"], (step["waited_for"] or {}).get("location")) for step in answer["steps"]]

    def test_a_line_a_cycle_and_an_id(self):
        trace = self.trace(pipeline())
        answer = self.json("why", trace, "op.cpp:10", *B1, "--steps", "2")
        start = answer["instruction"]["start_cycle"]

        self.assertEqual(self.causes(answer), [("buffer", "op.cpp:20"), ("signal", "op.cpp:10")])
        self.assertRegex(" ".join(answer["sentences"]), r"no work for 404 cycles.*critical path.*for a free buffer")
        for words in (("--id", answer["instruction"]["id"]), ("--cycle", start + 5),
                      ("--cycle", start - 50, "--pipe", "mte2")):
            self.assertEqual(self.json("why", trace, *B1, *words)["instruction"], answer["instruction"])
        whole = self.json("why", trace, *B1, "--steps", "100")
        self.assertEqual((whole["steps"][-1]["cause"], whole["next_id"]), ("start", None))
        self.assertNotRegex(self.ctl("why", trace, *B1, "--lang", "zh").stdout, r"waited|\{")

    def test_it_stops_where_the_capture_shows_no_cause(self):
        trace = self.trace(stripes(5000, MTE2=[(1, 1000), (3000, 4000), (4000, 4999)]))
        answer = self.json("why", trace, *B1, "--cycle", "4500")

        self.assertEqual(self.causes(answer), [("queue", "op.cpp:10"), ("unexplained", None)], json.dumps(answer))
        self.assertEqual(answer["steps"][1]["unexplained_cycles"], 2000)

    def test_what_does_not_exist_is_explained(self):
        trace = self.trace(pipeline())

        self.refused("why", trace, "op.cpp:99", *B1, saying="no instruction matches")
        self.refused("why", trace, *B1, "--cycle", "5", saying="from cycle 1000 to 9041")
        self.refused("why", trace, *B1, "--id", "99999", saying="no instruction has the id")


if __name__ == "__main__":
    main()
