/* A system-level export's figures and findings. */
#pragma once

#include "collectors/system/records.h"
#include "reports/advice/advice.h"

/* `kernels` are the patterns of the operators whose time counts, or NULL for all. */
json_t *system_describe(struct system_export *export, const json_t *kernels,
                        const struct advice_context *context);

/* What a section is made from. */
struct section_input {
    struct system_source *source;
    const struct system_source *tasks; /* the one that the NPU's tasks come from, or NULL */
    const json_t *kernels;
    json_t *anomalies; /* notices, to add to */
};

/* Each gives NULL if the source has nothing for it. Its "digest" is what another source must agree on. */
typedef json_t *section_maker(const struct section_input *input);
section_maker section_tasks, section_links, section_fusion, section_dpu, section_ccu, section_tlb;

/* Counts one more of an anomaly. Steals `value`. */
void anomaly_add(json_t *anomalies, const char *code, json_t *value);
/* Never negative; such a record is an anomaly. */
int64_t record_length(const struct timed_record *record, json_t *anomalies);
/* Adds to the "count", "total_us" and "max_us" of the row of `rows` under `name`, and returns that row. */
json_t *tally(json_t *rows, const char *name, int64_t nanoseconds);
