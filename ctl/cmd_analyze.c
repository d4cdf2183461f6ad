#include "ctl/delivery.h"
#include "ctl/offline.h"
#include "ctl/output.h"
#include "reports/analyse.h"
#include "reports/compare/verdict.h"

static int run(const struct invocation *invocation, struct error *error)
{
    json_auto_t *analysis =
        offline_analyse(invocation, invocation->arguments.items[0], option_text(invocation, "log"),
                        option_text(invocation, "source"), error);

    if (!analysis || deliver(invocation, DOCUMENT_ANALYSIS, analysis, error) < 0)
        return -1;
    if (json_get(analysis, "failure"))
        print_note("msimctl: %s\n", json_get_text(analysis, "failure"));
    return (int)verdict_exit_status(verdict_of_outcome(analysis_outcome(analysis)));
}

const struct command analyze_command = {
    .name = "analyze",
    .arguments = "PATH",
    .summary = "Analyse a trace, a dump, an OPPROF folder or an archive, without a daemon",
    .example = "analyze OPPROF_20260131080000_ABCD --soc Ascend910B1 --log msprof.log",
    .options = {OPTIONS({"log", "FILE", "msprof's output, which tells whether the run was whole"},
                        {"source", "DIR", "the operator's source, for its own lines and excerpts"}),
                capture_options, out_options, style_options},
    .run = run,
};
