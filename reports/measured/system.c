#include "reports/measured/system.h"

#include "common/wording.h"
#include "reports/advice/settings.h"
#include "reports/measured/finding.h"

#include <math.h>

void anomaly_add(json_t *anomalies, const char *code, json_t *value)
{
    json_auto_t *kept = value ? value : json_null();

    JSON_EACH (anomaly, anomalies) {
        json_t *values = json_get(anomaly, "values");
        if (same(notice_code(anomaly), code) && json_same(json_get(values, "value"), kept)) {
            JSON_SET(values, "count", json_get_int(values, "count") + 1);
            return;
        }
    }
    JSON_PUSH(anomalies, NOTICE(code, FIELD("value", TAKE(kept)), FIELD("count", 1)));
}

int64_t record_length(const struct timed_record *record, json_t *anomalies)
{
    if (record->end < record->start)
        anomaly_add(anomalies, "anomaly.negative-duration", JSON(record->name));
    return max64(0, record->end - record->start);
}

json_t *tally(json_t *rows, const char *name, int64_t nanoseconds)
{
    if (!json_get(rows, name))
        JSON_SET(rows, name, OBJECT(FIELD("name", name)));
    json_t *row = json_get(rows, name);
    JSON_SET(row, "count", json_get_int(row, "count") + 1);
    JSON_SET(row, "total_us", (round(json_get_number(row, "total_us") * 1000) + (double)nanoseconds) / 1000);
    JSON_SET(row, "max_us", fmax(json_get_number(row, "max_us"), (double)nanoseconds / 1000));
    return row;
}

/* Tables round each time to the nanosecond, and the database keeps bandwidths in other units. */
static bool agree(const json_t *a, const json_t *b)
{
    JSON_EACH (number, (json_t *)a) {
        double other = json_number_value(json_array_get(b, number_index));
        if (fabs(json_number_value(number) - other) > (number_index ? 1e-3 * fabs(other) : 0))
            return false;
    }
    return true;
}

static size_t size_for(const struct system_source *source, section_maker *make)
{
    /*
     * With slices, the exporter drops the timeline's last few events, so the fullest source is the one to
     * trust.
     */
    return make == section_tasks ? source->records[RECORD_TASK].count : 0;
}

/* Returns the source that the section is taken from, or NULL. */
static const struct system_source *add_section(json_t *launch, const char *key, section_maker *make,
                                               struct system_export *export, struct section_input input)
{
    json_auto_t *candidates = json_array();
    json_t *chosen = NULL;
    const struct system_source *best = NULL;

    ARRAY_EACH (source, export->sources) {
        input.source = source;
        input.anomalies = json_array();
        json_t *candidate = OBJECT(FIELD("section", make(&input)), FIELD("anomalies", input.anomalies),
                                   FIELD("kind", source->kind));
        JSON_PUSH(candidates, candidate);
        if (json_get(candidate, "section") && (!best || size_for(source, make) > size_for(best, make))) {
            best = source;
            chosen = candidate;
        }
    }
    json_t *section = json_get(chosen, "section");
    JSON_EACH (other, candidates) {
        if (other == chosen || !json_get(other, "section"))
            continue;
        bool agrees = agree(json_get(section, "digest"), json_get(json_get(other, "section"), "digest"));
        json_t *check = OBJECT(FIELD("section", key), FIELD("first", json_share(chosen, "kind")),
                               FIELD("second", json_share(other, "kind")), FIELD("agree", agrees));
        JSON_PUSH(json_get(launch, "cross_checks"), check);
        if (!agrees)
            JSON_PUSH(json_get(launch, "anomalies"), notice_new("system.sources-differ", json_incref(check)));
    }
    json_object_del(section, "digest");
    JSON_SET(section, "files", best ? json_incref(best->files) : NULL);
    JSON_SET(launch, key, json_incref(section));
    json_array_extend(json_get(launch, "anomalies"), json_get(chosen, "anomalies"));
    return best;
}

static void add_finding(json_t *findings, const json_t *tasks, const struct advice_context *context,
                        struct measured_finding finding)
{
    bool wanted = settings_threshold(context->settings, finding.rule, "enabled") != 0 &&
                  settings_threshold(context->settings, "all", "enabled") != 0;

    if (!wanted ||
        !(finding.stake_us > settings_threshold(context->settings, finding.rule, "share") * finding.whole_us))
        return;
    finding.values = json_copy(finding.values);
    json_object_del(finding.values, "segments");
    JSON_SET(finding.values, "share", finding.stake_us / finding.whole_us);
    finding.units = json_array();
    finding.files = json_share(tasks, "files");
    json_t *described = measured_finding_describe(finding);
    JSON_SET(described, "rank", json_array_size(findings) + 1);
    JSON_PUSH(findings, described);
}

static json_t *findings_of(const json_t *tasks, const struct advice_context *context)
{
    json_t *top = json_array_get(json_get(tasks, "operators"), 0);
    json_t *findings = json_array();
    json_t *main = NULL;

    JSON_EACH (stream, json_get(tasks, "streams"))
        main = json_get_number(stream, "kernel_us") > json_get_number(main, "kernel_us") ? stream : main;
    if (main)
        add_finding(findings, tasks, context,
                    (struct measured_finding){"stream-idle", true, json_get_number(main, "idle_us"),
                                              json_get_number(main, "span_us"), main,
                                              .missing = "missing.host"});
    if (top)
        add_finding(findings, tasks, context,
                    (struct measured_finding){"top-operator", false, json_get_number(top, "total_us"),
                                              json_get_number(tasks, "kernel_us"), top});
    return findings;
}

static json_t *describe_capture(const struct system_export *export, const json_t *anomalies)
{
    json_t *capture = OBJECT(FIELD("files", json_array()), FIELD("partial", json_array()),
                             FIELD("notices", json_copy((json_t *)anomalies)));

    ARRAY_EACH (source, export->sources) {
        json_array_extend(json_get(capture, "files"), source->files);
        json_array_extend(json_get(capture, "partial"), source->partial);
        json_array_extend(json_get(capture, "notices"), source->warnings);
    }
    return capture;
}

json_t *system_describe(struct system_export *export, const json_t *kernels,
                        const struct advice_context *context)
{
    static const struct {
        const char *key;
        section_maker *make;
    } sections[] = {{"inter_die", section_links},
                    {"fusion", section_fusion},
                    {"dpu", section_dpu},
                    {"ccu", section_ccu},
                    {"tlb", section_tlb}};
    json_t *launch = OBJECT(FIELD("kernel", json_null()), FIELD("index", 0), FIELD("complete", json_null()),
                            FIELD("duration_us", json_null()), FIELD("anomalies", json_array()),
                            FIELD("cross_checks", json_array()));
    struct section_input input = {.kernels = kernels};

    input.tasks = add_section(launch, "tasks", section_tasks, export, input);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        add_section(launch, sections[i].key, sections[i].make, export, input);

    const json_t *tasks = json_get(launch, "tasks");
    json_t *capture = describe_capture(export, json_get(launch, "anomalies"));
    JSON_SET(launch, "duration_us",
             json_get_int(tasks, "kernel_count") ? json_share(tasks, "kernel_us") : NULL);
    JSON_SET(launch, "idle_us", json_share(tasks, "idle_us"));
    JSON_SET(launch, "complete",
             json_array_size(json_get(capture, "partial")) ? json_false()
             : json_get_bool(tasks, "ends_with_profiler")  ? json_true()
                                                           : NULL);
    JSON_SET(launch, "findings", findings_of(tasks, context));
    JSON_SET(launch, "capture", capture);
    return launch;
}
