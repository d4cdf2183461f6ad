/*
 * device_findings() of device.h. A comparison with NAN is false, so a rule without its counters finds
 * nothing.
 */

#include "common/files.h"
#include "common/wording.h"
#include "reports/advice/settings.h"
#include "reports/measured/device.h"
#include "reports/measured/finding.h"

#include <math.h>

/* A pipe counts as high from this ratio, and a kind's MTE2 rates as far apart from this factor. */
static const double high_ratio = 0.3, wide_factor = 2, idle_share = 0.1;

struct probe {
    const struct device_launch *launch;
    const struct advice_context *context;
    const struct kind_totals *kind; /* empty for a rule on the whole launch */
    const char *rule;
    double longest_us;
    json_t *values;
};

/* Returns the time at stake, or 0. */
typedef double device_detector(struct probe *probe);

static double limit(const struct probe *probe, const char *key)
{
    return settings_threshold(probe->context->settings, probe->rule, key);
}

static bool is_highest(const struct kind_totals *kind, enum pipe pipe)
{
    bool highest = kind->values[pipe] > 0;

    for (enum pipe other = 0; other < PIPE_COUNT; other++)
        highest &= !(kind->values[other] > kind->values[pipe]) &&
                   !(other < pipe && kind->values[other] == kind->values[pipe]);
    return highest;
}

static double stake_of(struct probe *probe, double ratio, bool found)
{
    JSON_SET(probe->values, "ratio", ratio);
    return found ? ratio * probe->longest_us : 0;
}

static void advise(struct probe *probe, const char *code)
{
    JSON_SET(probe->values, "how", notice_new(code, json_deep_copy(probe->values)));
}

static double vector_bound(struct probe *probe)
{
    const double *values = probe->kind->values;
    bool casts = values[COUNTER_FP32] > 0.05 * values[PIPE_VECTOR] &&
                 values[COUNTER_FP16] > 0.05 * values[PIPE_VECTOR];

    JSON_SET(probe->values, "fp32", values[COUNTER_FP32]);
    JSON_SET(probe->values, "fp16", values[COUNTER_FP16]);
    advise(probe,
           values[COUNTER_CONFLICT] > settings_threshold(probe->context->settings, "bank-conflict", "total")
               ? "measured.vector-bound.conflicts"
           : casts ? "measured.vector-bound.casts"
                   : "measured.vector-bound.fewer");
    return stake_of(probe, values[PIPE_VECTOR],
                    is_highest(probe->kind, PIPE_VECTOR) && values[PIPE_VECTOR] > limit(probe, "share"));
}

/* Per byte where the bytes are known, so that uneven work does not pass for contention. */
static bool load_times_differ(const struct probe *probe)
{
    double slowest = 0;
    double fastest = INFINITY;

    ARRAY_EACH (unit, probe->launch->units) {
        double time = unit->counters[PIPE_MTE2] /
                      (unit->counters[COUNTER_LOADED_KB] > 0 ? unit->counters[COUNTER_LOADED_KB] : 1);
        if (unit->kind == probe->kind->kind &&
            unit->counters[COUNTER_TIME] >= idle_share * probe->longest_us) {
            slowest = fmax(slowest, time);
            fastest = fmin(fastest, time);
        }
    }
    return slowest > wide_factor * fastest;
}

static double transfer_bound(struct probe *probe)
{
    const double *values = probe->kind->values;
    double peak = settings_peak(probe->context->settings, probe->context->soc, "gm_gb_per_s");
    double bytes = 1024 * (values[COUNTER_LOADED_KB] + values[COUNTER_STORED_KB]);
    double usage = peak > 0 ? bytes / peak / 1e3 / probe->longest_us
                            : (values[COUNTER_LOAD_USAGE] + values[COUNTER_STORE_USAGE]) / 100;

    JSON_SET(probe->values, "usage", usage);
    JSON_SET(probe->values, "bandwidth",
             notice_new(isnan(usage) ? "measured.no-usage"
                        : peak > 0   ? "measured.usage-of-peak"
                                     : "measured.usage-by-tool",
                        json_deep_copy(probe->values)));
    advise(probe, usage >= limit(probe, "near_peak") ? "measured.transfer-bound.near-peak"
                  : kind_l2_hit_rate(probe->kind) <
                          settings_threshold(probe->context->settings, "l2-miss", "hit_rate")
                      ? "measured.transfer-bound.l2"
                  : load_times_differ(probe)       ? "measured.transfer-bound.same-address"
                  : values[PIPE_MTE3] > high_ratio ? "measured.transfer-bound.both-ways"
                                                   : "measured.transfer-bound.efficiency");
    return stake_of(probe, values[PIPE_MTE2], is_highest(probe->kind, PIPE_MTE2));
}

static double small_transfers(struct probe *probe)
{
    const double *values = probe->kind->values;
    double mean = 1024 * values[COUNTER_LOADED_KB] / values[COUNTER_LOADS];

    if (!(mean > 0 && mean < limit(probe, "bytes")))
        return 0;
    JSON_SET(probe->values, "bytes", (int64_t)mean);
    JSON_SET(probe->values, "count", values[COUNTER_LOADS]);
    /* Only a part of MTE2's time can be the cost of starting transfers. */
    return stake_of(probe, values[PIPE_MTE2], true) * (1 - mean / limit(probe, "bytes"));
}

static double cube_bound(struct probe *probe)
{
    return stake_of(probe, probe->kind->values[PIPE_CUBE], is_highest(probe->kind, PIPE_CUBE));
}

static double scalar_bound(struct probe *probe)
{
    return stake_of(probe, probe->kind->values[PIPE_SCALAR],
                    probe->kind->values[PIPE_SCALAR] > limit(probe, "share"));
}

static double startup_overhead(struct probe *probe)
{
    double outside = probe->launch->duration_us - probe->longest_us;

    return outside > limit(probe, "share") * probe->launch->duration_us ? outside : 0;
}

static double core_imbalance(struct probe *probe)
{
    double shortest = probe->kind->shortest->counters[COUNTER_TIME];
    double imbalance = (probe->longest_us - shortest) / probe->longest_us;
    int64_t idle = 0;

    ARRAY_EACH (unit, probe->launch->units)
        idle +=
            unit->kind == probe->kind->kind && unit->counters[COUNTER_TIME] < idle_share * probe->longest_us;
    JSON_SET(probe->values, "imbalance", imbalance);
    JSON_SET(probe->values, "shortest_us", shortest);
    JSON_SET(probe->values, "idle", idle);
    JSON_SET(probe->values, "severe", (bool)(imbalance > limit(probe, "severe")));
    JSON_SET(
        probe->values, "degree",
        notice_new(imbalance > limit(probe, "severe") ? "measured.severely" : "measured.unevenly", NULL));
    return imbalance > limit(probe, "imbalance")
               ? probe->longest_us - probe->kind->time_us / (double)probe->kind->count
               : 0;
}

static double few_cores(struct probe *probe)
{
    const struct device_launch *launch = probe->launch;
    double cores = settings_peak(probe->context->settings, probe->context->soc,
                                 same(launch->type, "vector") ? "vector_cores" : "cube_cores");

    JSON_SET(probe->values, "blocks", launch->blocks);
    JSON_SET(probe->values, "cores", cores);
    return launch->blocks < limit(probe, "share") * cores && launch->duration_us > limit(probe, "long_us")
               ? launch->duration_us * (1 - launch->blocks / cores)
               : 0;
}

static double bank_conflict(struct probe *probe)
{
    const double *values = probe->kind->values;
    json_t *remedies = json_array();

    if (values[COUNTER_GROUP_CONFLICT] > limit(probe, "bank_group"))
        JSON_PUSH(remedies,
                  NOTICE("measured.bank-conflict.strides", FIELD("ratio", values[COUNTER_GROUP_CONFLICT])));
    if (values[COUNTER_BANK_CONFLICT] > limit(probe, "bank"))
        JSON_PUSH(remedies,
                  NOTICE("measured.bank-conflict.addresses", FIELD("ratio", values[COUNTER_BANK_CONFLICT])));
    if (values[COUNTER_RESOURCE_CONFLICT] > limit(probe, "resource") ||
        values[COUNTER_MTE_CONFLICT] > limit(probe, "mte"))
        JSON_PUSH(remedies, notice_new("measured.bank-conflict.scheduling", NULL));
    if (!json_array_size(remedies))
        JSON_PUSH(remedies, notice_new("measured.bank-conflict.layout", NULL));
    JSON_SET(probe->values, "how", remedies);
    return stake_of(probe, values[COUNTER_CONFLICT], values[COUNTER_CONFLICT] > limit(probe, "total"));
}

static double l2_miss(struct probe *probe)
{
    double hit_rate = kind_l2_hit_rate(probe->kind);

    JSON_SET(probe->values, "hit_rate", hit_rate);
    JSON_SET(
        probe->values, "role",
        notice_new(is_highest(probe->kind, PIPE_MTE2) ? "measured.l2-miss.likely" : "measured.l2-miss.minor",
                   NULL));
    return stake_of(probe, probe->kind->values[PIPE_MTE2], hit_rate < limit(probe, "hit_rate")) *
           (1 - hit_rate);
}

static double fixpipe_alignment(struct probe *probe)
{
    return stake_of(probe, probe->kind->values[PIPE_FIXP],
                    probe->kind->values[PIPE_FIXP] > limit(probe, "share"));
}

static double pipeline_bubbles(struct probe *probe)
{
    json_t *pipes = json_array();
    double highest = 0;

    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
        if (probe->kind->values[pipe] >= limit(probe, "low"))
            JSON_PUSH(pipes, pipe_name(pipe));
        highest = fmax(highest, probe->kind->values[pipe]);
    }
    JSON_SET(probe->values, "pipes", pipes);
    return stake_of(probe, 1 - highest, json_array_size(pipes) > 1 && highest <= limit(probe, "high"));
}

static double frequency_drop(struct probe *probe)
{
    const struct device_launch *launch = probe->launch;

    JSON_SET(probe->values, "current", launch->frequency_mhz);
    JSON_SET(probe->values, "rated", launch->rated_mhz);
    return launch->frequency_mhz > 0 && launch->frequency_mhz < launch->rated_mhz
               ? launch->duration_us * (1 - launch->frequency_mhz / launch->rated_mhz)
               : 0;
}

static const struct device_rule {
    const char *name;
    device_detector *detect;
    const char *table;
    bool by_kind, names_cause;
    const char *missing;
} rules[] = {
    {"core-imbalance", core_imbalance, "PipeUtilization", true, true},
    {"transfer-bound", transfer_bound, "PipeUtilization", true},
    {"vector-bound", vector_bound, "PipeUtilization", true},
    {"cube-bound", cube_bound, "PipeUtilization", true},
    {"scalar-bound", scalar_bound, "PipeUtilization", true},
    {"small-transfers", small_transfers, "Memory", true, true},
    {"bank-conflict", bank_conflict, "ResourceConflictRatio", true, true},
    {"l2-miss", l2_miss, "L2Cache", true, true},
    {"fixpipe-alignment", fixpipe_alignment, "PipeUtilization", true, true, "missing.addresses"},
    {"pipeline-bubbles", pipeline_bubbles, "PipeUtilization", true, true, "missing.timeline"},
    {"startup-overhead", startup_overhead, "OpBasicInfo", false, true},
    {"few-cores", few_cores, "OpBasicInfo", false, true},
    {"frequency-drop", frequency_drop, "OpBasicInfo", false, true},
};

static json_t *files_of(const struct device_launch *launch, const char *table)
{
    json_t *files = json_array();

    JSON_EACH (file, launch->files) {
        const char *name = path_base(json_string_value(file));
        if (starts_with(name, table) && strchr("._", name[strlen(table)]))
            json_array_append(files, file);
    }
    return files;
}

static double urgency_of(const json_t *finding)
{
    return json_get_bool(json_get(finding, "values"), "severe") ? INFINITY
                                                                : json_get_number(finding, "stake_us");
}

static void apply(json_t *findings, const struct device_rule *rule, struct probe probe)
{
    const struct kind_totals *kind = probe.kind;
    json_auto_t *values =
        OBJECT(FIELD("kind", unit_kind_name(kind->kind)), FIELD("units", kind->count),
               FIELD("longest_us", probe.longest_us), FIELD("duration_us", probe.launch->duration_us));
    size_t at = 0;

    probe.rule = rule->name;
    probe.values = values;
    double stake =
        limit(&probe, "enabled") != 0 && settings_threshold(probe.context->settings, "all", "enabled") != 0
            ? rule->detect(&probe)
            : 0;
    if (!(stake > 0))
        return;
    json_t *units = json_array();
    ARRAY_EACH (unit, probe.launch->units)
        if (!rule->by_kind ||
            (unit->kind == kind->kind && unit->counters[COUNTER_TIME] >= idle_share * probe.longest_us))
            JSON_PUSH(units, unit->name);
    json_t *finding = measured_finding_describe(
        (struct measured_finding){rule->name, rule->names_cause, stake, probe.launch->duration_us,
                                  TAKE(values), units, files_of(probe.launch, rule->table), rule->missing});
    while (at < json_array_size(findings) && urgency_of(json_array_get(findings, at)) >= urgency_of(finding))
        at++;
    json_array_insert_new(findings, at, finding);
}

json_t *device_findings(const struct device_launch *launch, const struct advice_context *context)
{
    json_t *findings = json_array();
    struct kind_totals none = {0};
    double longest = NAN;

    for (enum unit_kind kind = 0; kind <= UNIT_MIXED; kind++) {
        struct kind_totals totals = kind_totals_of(launch, kind);
        double own = totals.longest ? totals.longest->counters[COUNTER_TIME] : NAN;
        longest = fmax(longest, own);
        for (size_t i = 0; i < COUNT_OF(rules) && totals.shortest && kind_matters(launch, &totals); i++)
            if (rules[i].by_kind)
                apply(findings, &rules[i], (struct probe){launch, context, &totals, .longest_us = own});
    }
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (!rules[i].by_kind)
            apply(findings, &rules[i], (struct probe){launch, context, &none, .longest_us = longest});
    JSON_EACH (finding, findings)
        JSON_SET(finding, "rank", finding_index + 1);
    return findings;
}
