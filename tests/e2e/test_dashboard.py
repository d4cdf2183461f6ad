"""The dashboard in a browser, as a team's lead uses it."""

import json
import re
import shlex
import tempfile
import unittest
from pathlib import Path

from support.browser import Browser
from support.harness import KERNEL, DaemonCase, main, manifest
from support.old_state import OldStateCase, record

HOSTILE = '</script><img src=x onerror="console.log(1)">&\'<!--'
DAY = 86400


class Visitor:
    """What the tests do with the page. They share one browser, which is slow to start."""

    browser = None

    def tearDown(self):
        if self.browser:
            self.browser.value("[localStorage.clear(), sessionStorage.clear()]")
            problems = self.browser.problems()
            self.browser.events.clear()
            self.assertEqual(problems, [])

    def visit(self, site, language="en"):
        self.need("chromium")
        if not Visitor.browser:
            directory = tempfile.TemporaryDirectory()
            unittest.addModuleCleanup(directory.cleanup)
            Visitor.browser = Browser(Path(directory.name))
            unittest.addModuleCleanup(Visitor.browser.close)
            self.browser.call("Emulation.setDeviceMetricsOverride", width=1280, height=720,
                              deviceScaleFactor=1, mobile=False)
        self.browser.call("Emulation.setUserAgentOverride", userAgent="test", acceptLanguage=language)
        self.browser.open(self.directory / site / "index.html")

    def each(self, selector, expression="each.textContent"):
        return self.browser.value(f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => {expression})")

    def rows(self, selector):
        rows = self.each(f"{selector} tbody tr", "[...each.cells].map((cell) => cell.innerText)")
        return [[" ".join(cell.split()) for cell in row] for row in rows]

    def names(self, selector):
        return [name.split()[0] for name in self.each(f"{selector} .case")]

    def states(self):
        return {row[0].split()[0]: row[1] for row in self.rows("#cases")}

    def switch_view(self, selector):
        """The page draws the view some time after the click, once it hears that its address has changed."""
        self.browser.value("void (window.drawn = new Promise((done) => addEventListener('hashchange', () => done())))")
        self.browser.click(selector)
        self.browser.value("window.drawn")

    def open_case(self, name):
        self.switch_view(f"#cases .case[href*='%2F{name}+']")

    def follow(self, selector):
        since = len(self.browser.events)
        self.browser.click(selector)
        self.browser.await_load(since)

    def back(self):
        self.browser.value("new Promise((done) => { addEventListener('hashchange', () => done()); history.back(); })")

    def english(self):
        """The Latin words on the page, apart from code and the names of cases and commits."""
        text = self.browser.value("{ const copy = document.querySelector('.board').cloneNode(true); "
                                  "copy.querySelectorAll('code, .case, .name, .commit')"
                                  ".forEach((each) => each.remove()); return copy.textContent }")
        return set(re.findall(r"[a-z]{3,}", text))


class Nights(Visitor, DaemonCase):
    def commit(self, message, *listed, **cycles):
        files = {f"{name}/record": record("kernel", count) for name, count in cycles.items()}
        cases = {name: {"backend": "model", "workdir": name, "paths": [name], "run": ["./program"],
                        "build": "test ! -f broken", "verify": "test -s record"} for name in listed}
        return self.ops.commit({**files, **({"msim.yaml": manifest(cases)} if listed else {})}, message)

    def night(self):
        night = self.json("nightly", "--wait", status=None)
        for search in night["bisects"] or []:
            self.ctl("wait", search)
        return night["id"]

    def test_a_week_of_a_project(self):
        """One test, since the nights are what takes the time."""
        self.ops = self.repository("ops")
        names = ("add", "mul", "sub", "old")
        self.ops.write({f"{name}/program": KERNEL for name in names})
        self.commit("Start", *names, **dict.fromkeys(names, 976))
        project = {"url": str(self.ops.path), "nightly": {"dashboard": "site"}}
        self.start({"sandbox": "off", "projects": {"ops": project}})
        self.night()
        culprit = self.commit(HOSTILE, add=1006, mul=1476, old=1076)
        self.commit("Speed up sub", sub=776)
        slow = self.night()

        self.it_opens_on_regressions_by_size(culprit)
        self.a_chart_shows_three_percent_and_a_point_opens_its_case(slow)
        self.an_acceptance_closes_a_regression(slow)
        self.a_removed_case_is_no_longer_a_regression()
        self.a_night_that_ran_nothing_shows_no_pass()
        self.gates_stay_apart()
        self.language_and_theme_carry_to_a_report()
        self.no_link_leads_to_a_report_that_was_removed()

    def it_opens_on_regressions_by_size(self, culprit):
        self.visit("site")
        self.assertRegex(self.browser.text(".night"), r"ops: the last night has regressions(just now|\d minutes? ago)")
        worst = self.rows("#regressions")[0]
        self.assertEqual(self.names("#regressions"), ["mul", "old", "add"])
        self.assertEqual((worst[1], worst[3]), ("+50.0% 1,000 → 1,500 cycles", f"{culprit[:10]} {HOSTILE}"))
        self.assertRegex(worst[4], r"^op.c:1")
        self.assertEqual([(row[0].split()[0], row[1].split()[0]) for row in self.rows("#improvements")],
                         [("sub", "-20.0%")])
        self.assertLess(self.each("#improvements", "each.getBoundingClientRect().bottom")[0], 720)

    def a_chart_shows_three_percent_and_a_point_opens_its_case(self, job):
        self.open_case("add")
        before, after = self.each(".point .mark", "each.getBoundingClientRect().y")
        self.assertGreater(before - after, 40)
        self.assertRegex(self.browser.text(".chart .date"), r"^[A-Z][a-z]{2} \d+$")
        box = self.browser.place(f".point[data-job='{job}']")
        self.browser.mouse("Moved", box["x"] + 9, box["y"] + 9)
        self.assertRegex(self.browser.text(".point-note"),
                         r"regression · 1,030 cycles.*Speed up subCulprit commit.*</script>")
        self.follow(f".point[data-job='{job}']")
        self.assertRegex(self.browser.value("location.href"), rf"/jobs/{job}/.*#case=add%20")
        self.assertIn("from 1,000 to 1,030", self.browser.value("document.body.innerText"))
        self.assertNotIn("from 1,000 to 1,500 cycles (+50.0%), over", self.browser.value("document.body.innerText"))

    def an_acceptance_closes_a_regression(self, job):
        self.ctl("accept", job, "--case", "mul", "--reason", "for precision")
        self.visit("site")
        self.assertEqual((self.names("#regressions"), self.states()["mul"]), (["old", "add"], "accepted"))
        self.open_case("mul")
        self.assertIn("Accepted becausefor precision", self.browser.text(".facts"))
        self.ctl("dashboard", "--project", "ops", "--out", "copy")
        self.assertEqual(*((self.directory / site / "index.html").read_text() for site in ("site", "copy")))

    def a_removed_case_is_no_longer_a_regression(self):
        self.ops.write({"sub/broken": ""})
        self.commit("Drop old", "add", "mul", "sub")
        self.night()
        self.visit("site")
        self.assertEqual((self.names("#regressions"), self.names("#unsound")), (["add"], ["sub", "old"]))
        self.ctl(*shlex.split(self.each("#unsound code")[-1])[1:])
        self.visit("site")
        self.assertEqual(self.names("#unsound"), ["sub"])
        self.assertEqual(self.states(), {"add": "regression", "sub": "broken", "mul": "pass", "old": "removed"})

    def a_night_that_ran_nothing_shows_no_pass(self):
        self.ops.commit({"msim.yaml": "cases: [\n"})
        self.night()
        self.visit("site")
        self.assertRegex(self.browser.text(".night"), r"(?s)ops: the last night ran nothing.*msim.yaml")
        self.assertEqual((set(self.states().values()), self.names("#regressions")), ({"not run", "removed"}, ["add"]))
        self.open_case("sub")
        self.assertEqual([row[2] for row in self.rows(".results")], ["not run", "broken", "pass", "pass"])
        self.assertEqual(len(set(self.each(".point .mark", "each.getAttribute('d')"))), 3)

    def gates_stay_apart(self):
        self.commit("Mend the manifest", "add", "mul", "sub")
        self.commit("Propose a slower mul", mul=3000)
        self.ctl("gate", "--project", "ops", "--baseline", "main~1", "--case", "mul", status=1)
        self.ctl("dashboard", "--project", "ops", "--out", "copy", "--reports", 1)
        self.visit("copy")
        self.assertEqual((self.names("#regressions"), self.states()["mul"]), (["add"], "not run"))
        self.assertRegex(self.rows("#regressions")[0][4], r"^op.c:1")
        self.switch_view(".tabs a:not([aria-current])")
        self.assertEqual((self.states(), self.each(".night")), ({"mul": "regression"}, []))

    def language_and_theme_carry_to_a_report(self):
        self.visit("site")
        self.browser.click("button[name=language]")
        self.browser.click("button[name=theme]")
        self.assertEqual(self.english(), {"ops", "build"})  # the names of the project and of a step
        self.open_case("add")
        self.assertEqual(self.english(), set())
        self.follow(".facts .report")
        self.assertEqual(self.each("html", "[each.lang, each.dataset.theme]"), [["zh", "dark"]])

    def no_link_leads_to_a_report_that_was_removed(self):
        self.ctl("gc", "--size", "0B")
        self.visit("site")
        self.assertEqual((self.names("#regressions"), self.each(".report")), (["add"], []))


class ManyCases(Visitor, DaemonCase):
    def test_300_cases_can_be_sorted_filtered_and_come_back_to(self):
        self.start({"projects": {"ops": {"url": str(self.trivial().path)}}})
        # Twenty nights that ended three days ago. In the last, each tenth case is slower by its number.
        self.sql("""
            WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 300)
            INSERT INTO points (job_id, source, kind, pair, case_name, backend, toolchain, cache_key, hash, outcome,
                                verdict, span_cycles, at)
            SELECT night.n, 'project:ops', 'nightly', 'op' || op.n || ' soc', 'op' || op.n, 'model', night.n > 5, '',
                   'abc', 'ok', CASE WHEN night.n < 20 THEN 'pass' WHEN op.n % 10 = 0 THEN 'regression'
                                     WHEN op.n = 7 THEN 'inconclusive' ELSE 'pass' END,
                   1000 + (night.n = 20 AND op.n % 10 = 0) * op.n * 10, strftime('%s') - (23 - night.n) * ?
            FROM numbers night, numbers op WHERE night.n <= 20""", DAY)
        self.sql("UPDATE points SET duration_us = span_cycles / 80.0, span_cycles = NULL WHERE case_name = 'op300'")
        self.ctl("dashboard", "--out", "site", "--reports", 0)
        self.visit("site")

        self.assertRegex(self.browser.text(".night"), "3 days ago.*No later night.*regression 30inconclusive 1pass 269")
        self.assertEqual(self.names("#regressions"), [f"op{number}" for number in range(300, 240, -10)])
        self.assertEqual(self.rows("#regressions")[0][3:],
                         ["No bisection has found it yet", "No source line is known", "no report"])
        self.assertEqual(self.rows("#regressions")[0][1], "+300.0% 12.5 → 50 us")
        self.assertEqual(self.rows("#unsound")[0][3], "For the cause, run msimctl status 20")
        self.assertLess(self.browser.value("document.body.scrollHeight"), 5 * 720)

        self.browser.click("button[name=case]")
        self.assertEqual(self.names("#cases")[:11], [f"op{number}" for number in range(1, 12)])
        self.browser.click("button[name=case]")
        self.browser.click("#cases .more")
        self.assertEqual(self.names("#cases"), [f"op{number}" for number in range(300, 0, -1)])
        self.browser.click("#cases input")
        self.browser.call("Input.insertText", text="OP2")
        self.browser.click("button[name=change]")
        self.assertEqual((self.names("#cases")[:2], self.browser.text(".count")), (["op290", "op280"], "111 of 300"))

        self.browser.place("#cases .case[href*='op299+']")
        scrolled = self.browser.value("scrollY")
        self.open_case("op299")
        self.assertEqual((len(self.each(".point")), len(self.each(".divider")), self.browser.value("scrollY")),
                         (20, 1, 0))
        self.back()
        self.assertEqual((self.names("#cases")[0], self.browser.text(".count")), ("op290", "111 of 300"))
        self.assertAlmostEqual(self.browser.value("scrollY"), scrolled, delta=2)
        self.switch_view(".tally a:has(.is-inconclusive)")
        self.assertEqual(self.states(), {"op7": "inconclusive"})
        self.browser.click("#regressions .more")
        self.assertEqual(len(self.names("#regressions")), 30)


class OldSite(Visitor, OldStateCase):
    def test_the_site_of_the_first_release_is_taken_over_with_its_reports(self):
        self.start_upgraded()
        self.ctl("dashboard", "--out", self.site, "--reports", 0)
        self.visit("site")
        worst, drift = self.rows("#regressions")
        self.assertEqual((len(self.each(".night")), drift[0].split()[:3]), (2, ["drift", "·", "add"]))
        self.assertRegex(" ".join(worst), rf"^ops · mul .* \+\d+\.\d% .* {self.ops.git('rev-parse', 'main~1')[:10]} ")
        self.follow("#regressions .report")
        self.assertIn("Verdict: regression", self.browser.value("document.body.innerText"))

        self.visit("site", "zh-CN")
        self.assertEqual(self.browser.text("h1"), "算子性能趋势")
        self.ctl("dashboard", "--out", self.site, "--reports", 0, "--lang", "en")
        self.visit("site", "zh-CN")
        self.assertEqual(self.browser.text("h1"), "Operators over time")


if __name__ == "__main__":
    main()
