#include "ctl/delivery.h"

#include "common/files.h"
#include "ctl/output.h"
#include "reports/render/report.h"
#include "reports/render/summary.h"

const struct option out_options[] = {{"out", "DIR", "write the reports and their JSON there"}, {0}};

const struct option verdict_file_options[] = {
    {"junit", "FILE", "write the verdicts as JUnit XML"},
    {"summary", "FILE", "write Markdown that fits a pull-request comment"},
    {0},
};

int deliver_files(const struct invocation *invocation, enum document_kind kind, const json_t *document,
                  const char *subdirectory, struct error *error)
{
    const char *out = option_text(invocation, "out");
    AUTO_FREE char *directory = subdirectory ? path_join(out, path_base(subdirectory)) : xstrdup(out);
    AUTO_FREE char *report =
        path_join(directory, kind == DOCUMENT_ANALYSIS ? ANALYSIS_REPORT : COMPARISON_REPORT);

    if ((kind == DOCUMENT_ANALYSIS ? report_write_analysis : report_write_comparison)(
            directory, document, invocation->style, error) < 0)
        return -1;
    if (!invocation->json)
        print_text("%s\n", report);
    return 0;
}

void deliver_report(const struct invocation *invocation, enum document_kind kind, const json_t *document)
{
    AUTO_FREE char *report =
        (kind == DOCUMENT_ANALYSIS ? report_analysis : report_comparison)(document, invocation->style);

    print_text("%s", report);
}

int deliver(const struct invocation *invocation, enum document_kind kind, const json_t *document,
            struct error *error)
{
    bool writes = option_given(invocation, "out");

    if (writes && deliver_files(invocation, kind, document, NULL, error) < 0)
        return -1;
    if (invocation->json)
        print_json(document);
    else if (!writes)
        deliver_report(invocation, kind, document);
    return 0;
}

/* Frees the text. */
static int write_named(const struct invocation *invocation, const char *option, char *text,
                       struct error *error)
{
    AUTO_FREE char *contents = text;

    return option_given(invocation, option)
               ? file_write_through(option_text(invocation, option), slice_of(contents), error)
               : 0;
}

int deliver_verdict_files(const struct invocation *invocation, const json_t *comparison, struct error *error)
{
    if (write_named(invocation, "junit", summary_junit(comparison, invocation->style.language), error) < 0)
        return -1;
    return write_named(invocation, "summary", summary_markdown(comparison, invocation->style), error);
}
