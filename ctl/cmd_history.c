#include "common/markup.h"
#include "ctl/job_view.h"
#include "ctl/output.h"
#include "ctl/points.h"

enum { SHOWN_TO_PEOPLE = 60 };

static json_t *note_on(const json_t *point, const json_t *previous)
{
    AUTO_STRINGS notes = {0};

    if (json_get_bool(point, "accepted"))
        strings_add(&notes, "accepted");
    if (json_get(point, "drift") && !same(json_get_text(point, "drift"), "pass"))
        strings_addf(&notes, "%s against the reference", json_get_text(point, "drift"));
    if (previous && !json_same(json_get(point, "toolchain"), json_get(previous, "toolchain")))
        strings_add(&notes, "new toolchain");
    return json_from_owned(strings_join(&notes, ", "));
}

static void print_series(const json_t *points, const json_t *first)
{
    const char *source = json_get_text(first, "source");
    json_auto_t *rows = json_array();
    const json_t *previous = NULL;

    print_text("%s (%s)\n", json_get_text(first, "pair"), strrchr(source, ':') + 1);
    add_row(rows, CELLS(JSON("JOB"), JSON("KIND"), JSON("WHEN"), JSON("COMMIT"), JSON("SPAN"), JSON("BUBBLE"),
                        JSON("VERDICT"), JSON("")));
    JSON_EACH (point, (json_t *)points) {
        if (!same(json_get_text(point, "source"), source) ||
            !json_same(json_get(point, "pair"), json_get(first, "pair")))
            continue;
        add_row(rows, CELLS(json_from_owned(xasprintf("%lld", (long long)json_get_int(point, "job"))),
                            json_share(point, "kind"), json_share(point, "at"),
                            json_from_owned(xstrndup(json_get_text(point, "commit"), 10)), time_cell(point),
                            json_share(point, "bubble_cycles"),
                            json_share(point, json_get(point, "verdict") ? "verdict" : "outcome"),
                            note_on(point, previous)));
        previous = point;
    }
    print_table(rows);
}

static void print_points(const json_t *points)
{
    json_auto_t *seen = json_object();

    JSON_EACH (point, (json_t *)points) {
        AUTO_FREE char *key =
            xasprintf("%s\n%s", json_get_text(point, "source"), json_get_text(point, "pair"));
        if (json_get(seen, key))
            continue;
        print_text("%s", json_object_size(seen) ? "\n" : "");
        JSON_SET(seen, key, json_true());
        print_series(points, point);
    }
    if (!json_array_size(points))
        print_note("Nothing matches. A job adds to the history when it ends.\n");
}

static int run(const struct invocation *invocation, struct error *error)
{
    bool as_csv = option_given(invocation, "csv");
    int64_t limit = invocation->json || as_csv ? INT32_MAX : SHOWN_TO_PEOPLE;
    AUTO_CLIENT client = {0};

    if (option_integer(&limit, invocation, "limit", 1, INT32_MAX, error) < 0 ||
        client_open(&client, invocation, error) < 0)
        return -1;
    json_auto_t *points = points_fetch(&client, invocation, limit, error);
    if (!points)
        return -1;
    AUTO_FREE char *csv =
        as_csv ? markup_csv(points, "job kind at source case pair backend commit subject outcome verdict "
                                    "drift accepted span_cycles bubble_cycles duration_us toolchain")
               : NULL;
    if (invocation->json)
        print_json(points);
    else if (csv)
        print_text("%s", csv);
    else
        print_points(points);
    if (!option_given(invocation, "limit") && (int64_t)json_array_size(points) == limit)
        print_note("These are the newest %d; --limit shows more.\n", SHOWN_TO_PEOPLE);
    return EXIT_PASS;
}

const struct command history_command = {
    .name = "history",
    .arguments = "[CASE]",
    .summary = "Show each case's figures over time",
    .example = "history add --project ops --csv",
    .options = {point_options,
                OPTIONS({"limit", "N", "the newest N (default: 60, or all with --json and --csv)"},
                        {"csv", NULL, "print CSV"}),
                socket_options},
    .run = run,
};
