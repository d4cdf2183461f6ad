/* A device launch's figures and findings. */
#pragma once

#include "collectors/device/counters.h"
#include "reports/advice/advice.h"

/* The units of one kind, with each ratio weighted by their times, so that idle ones do not dilute it. */
struct kind_totals {
    enum unit_kind kind;
    int64_t count;
    const struct device_unit *longest, *shortest;
    double time_us;               /* of all of them */
    double values[COUNTER_COUNT]; /* a pipe's ratio, a count's sum, or a rate's mean; NAN if not collected */
};

struct kind_totals kind_totals_of(const struct device_launch *launch, enum unit_kind kind);
/* False for a kind that hardly runs. */
bool kind_matters(const struct device_launch *launch, const struct kind_totals *totals);
/* Hits over all accesses where they were counted. NAN without either. */
double kind_l2_hit_rate(const struct kind_totals *totals);

json_t *device_describe(const struct device_launch *launch, const struct advice_context *context);
/* Severe imbalance first, the rest by the time at stake. */
json_t *device_findings(const struct device_launch *launch, const struct advice_context *context);
