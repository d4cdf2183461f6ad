#include "ctl/delivery.h"
#include "ctl/offline.h"
#include "reports/compare/compare.h"

static int run(const struct invocation *invocation, struct error *error)
{
    struct gate gate = GATE_DEFAULT;
    char *const *paths = invocation->arguments.items;

    gate.assume_complete = option_given(invocation, "assume-complete");
    if (option_percent(&gate.span, invocation, "span", error) < 0 ||
        option_percent(&gate.bubble, invocation, "bubble", error) < 0)
        return -1;
    json_auto_t *baseline =
        offline_analyse(invocation, paths[0], option_text(invocation, "baseline-log"), NULL, error);
    if (!baseline)
        return FAIL_WITHIN(error, "the baseline");
    json_auto_t *candidate =
        offline_analyse(invocation, paths[1], option_text(invocation, "candidate-log"), NULL, error);
    if (!candidate)
        return FAIL_WITHIN(error, "the candidate");
    json_auto_t *comparison = comparison_new(&gate);
    comparison_add(comparison, NULL, baseline, candidate);
    if (deliver(invocation, DOCUMENT_COMPARISON, comparison, error) < 0)
        return -1;
    return option_given(invocation, "gate") ? (int)verdict_exit_status(comparison_verdict(comparison))
                                            : EXIT_PASS;
}

const struct command compare_command = {
    .name = "compare",
    .arguments = "BASELINE CANDIDATE",
    .summary = "Compare two captures or archives, without a daemon",
    .example = "compare before/ after/ --soc Ascend910B1 --gate",
    .options = {OPTIONS({"gate", NULL, "exit with the verdict"},
                        {"baseline-log", "FILE", "msprof's output for the baseline"},
                        {"candidate-log", "FILE", "msprof's output for the candidate"},
                        {"assume-complete", NULL, "trust captures that show no sign either way"},
                        {"span", "N%", "how far the span may grow (default: 2%)"},
                        {"bubble", "N%", "how far the gaps may grow, of the baseline's span (default: 2%)"}),
                capture_options, out_options, style_options},
    .run = run,
};
