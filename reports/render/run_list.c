#include "reports/render/run_list.h"

#include "reports/render/analysis_report.h"
#include "reports/render/page/html.h"
#include "reports/render/report.h"

/* Only a finding that names a cause can be won; the others say where the remaining time goes. */
static double stake_of(const json_t *launch)
{
    const json_t *plan = json_get(launch, "plan");

    if (plan && json_get_int(launch, "span_cycles"))
        return 1 - json_get_number(plan, "span_cycles") / json_get_number(launch, "span_cycles");
    JSON_EACH (finding, json_get(launch, "findings"))
        if (json_get_bool(finding, "names_cause"))
            return json_get_number(finding, "share_of_span");
    return 0;
}

static json_t *time_of(const json_t *launch)
{
    const char *key = json_get(launch, "duration_us") ? "duration_us" : "span_cycles";
    const char *code = json_get(launch, "duration_us") ? "runs.microseconds" : "runs.cycles";

    if (!json_get(launch, key))
        return NULL;
    return cell_sorted_by(NOTICE(code, FIELD("time", json_share(launch, key))), json_get_number(launch, key));
}

void run_list_add(run_list *runs, const char *name, const char *folder, const json_t *analysis)
{
    const json_t *launch = longest_launch(json_get(analysis, "launches"));
    bool failed = !same(json_get_text(analysis, "outcome"), "ok");
    AUTO_FREE char *escaped = html_escape_address(folder);

    ARRAY_PUSH(*runs,
               (struct listed_run){xstrdup(name), analysis ? xasprintf("%s/" ANALYSIS_PAGE, escaped) : NULL,
                                   failed ? NULL : time_of(launch),
                                   analysis ? analysis_headline(analysis) : say("runs.no-analysis"),
                                   failed ? 0 : stake_of(launch), failed, runs->count});
}

static int by_need(const void *left, const void *right)
{
    const struct listed_run *a = left;
    const struct listed_run *b = right;

    if (a->failed != b->failed)
        return ORDER(b->failed, a->failed);
    return a->stake != b->stake ? ORDER(b->stake, a->stake) : ORDER(a->position, b->position);
}

static json_t *stake_cell(const struct listed_run *run)
{
    if (run->failed)
        return cell_in_tone(say("runs.failed"), "bad");
    return cell_with_bar(cell_sorted_by(NOTICE("value.ratio", FIELD("ratio", run->stake)), run->stake),
                         run->stake);
}

static char *compose(const run_list *runs, enum language language)
{
    struct page page = {.style.language = language, .dialect = &html_dialect};

    page_heading(&page, 1, NOTICE("runs.title", FIELD("count", runs->count)));
    page_paragraph(&page, say("runs.order"));
    page_sortable_table(&page, "runs.columns");
    ARRAY_EACH (run, *runs)
        ROW(&page, cell_linked(JSON(run->name), run->link), json_incref(run->time), stake_cell(run),
            json_incref(run->headline));
    page_paragraph(&page, say("runs.stake"));
    return page_finish(&page);
}

char *run_list_html(run_list *runs, struct report_style style)
{
    ARRAY_SORT(*runs, by_need);
    AUTO_FREE char *english = compose(runs, LANGUAGE_EN);
    AUTO_FREE char *chinese = compose(runs, LANGUAGE_ZH);
    AUTO_FREE char *scripts = html_report_scripts(NULL);

    return html_report((char *const[]){english, chinese}, style, scripts, false);
}

void run_list_free(run_list *runs)
{
    ARRAY_EACH (run, *runs) {
        free(run->name);
        free(run->link);
        json_decref(run->time);
        json_decref(run->headline);
    }
    free(runs->items);
}
