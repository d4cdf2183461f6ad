#include "common/os/files.h"
#include "reports/analysis/document.h"
#include "reports/compare/compare.h"
#include "reports/render/report.h"
#include "reports/result/gate.h"
#include "tests/fuzz/fuzz.h"

#include <fcntl.h>

/* Not file_write(), which waits for the disk. */
static void write_piece(const char *name, struct slice contents)
{
    AUTO_FREE char *path = path_join(same(name, "log") ? "." : "capture", name);
    AUTO_FREE char *parent = path_parent(path);
    AUTO_ERROR error = {0};

    REQUIRE(directory_make(parent, &error) == 0);
    AUTO_FD fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    REQUIRE(fd >= 0 && fd_write_all(fd, contents.data, contents.length) == 0);
}

static void check_path(const json_t *launch)
{
    json_t *pipes = json_get(json_get(launch, "critical_path"), "cycles_by_pipe");
    int64_t sum = 0;
    const char *pipe;
    json_t *cycles;

    json_object_foreach (pipes, pipe, cycles) {
        REQUIRE(json_integer_value(cycles) >= 0);
        sum += json_integer_value(cycles);
    }
    REQUIRE(!pipes || sum == json_get_int(launch, "span_cycles"));
}

/* Against itself, nothing is slower. The parts of a report are made side by side, so none may change the
 * result. */
static void check_reports(json_t *analysis)
{
    const struct report_style style = {LANGUAGE_ZH, REPORT_DEFAULT_TOP};
    AUTO_GATE gate = gate_defaults();
    json_auto_t *comparison = comparison_start(&gate);

    comparison_add(comparison, &(struct pair){.baseline = analysis, .candidate = analysis, .limits = &gate});
    comparison_settle(comparison, NULL);
    REQUIRE(comparison_verdict(comparison) != VERDICT_REGRESSION);
    json_auto_t *before = json_deep_copy(comparison);
    free(report_markdown(analysis, style));
    free(report_html(analysis, style));
    free(report_html(comparison, style));
    REQUIRE(json_equal(comparison, before));
}

/* The files go into the working directory, which run.py makes for the purpose. */
void fuzz_capture(struct slice data, const char *names)
{
    AUTO_STRINGS files = {0};
    AUTO_ERROR error = {0};

    strings_split(&files, names, " ");
    ARRAY_EACH (name, files) {
        const char *end = slice_find(data, FILE_BREAK);
        size_t length = end ? (size_t)(end - data.data) : data.length;
        size_t used = length + (end ? strlen(FILE_BREAK) : 0);
        write_piece(*name, (struct slice){data.data, length});
        data = (struct slice){data.data + used, data.length - used};
    }
    json_auto_t *analysis = analyse(
        "capture",
        &(struct analyse_options){.extracts = true, .log = strings_contain(&files, "log") ? "log" : NULL},
        &error);
    REQUIRE(analysis || error.kind == ERROR_INPUT);
    JSON_EACH (launch, json_get(analysis, "launches"))
        check_path(launch);
    if (analysis)
        check_reports(analysis);
}
