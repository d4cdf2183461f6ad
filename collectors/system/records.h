/* A system-level capture as one of its files gives it. Times are nanoseconds, and -1 stands for unknown. */
#pragma once

#include "common/intern.h"
#include "common/json.h"

enum record_kind { RECORD_TASK, RECORD_FUSION, RECORD_DPU, RECORD_CCU, RECORD_KINDS };

struct timed_record {
    int64_t start, end;
    int64_t device, stream, task;
    const char *name, *type;
    json_t
        *details; /* for all but tasks: the tool's other fields, with keys in lower case and spaces for '_' */
};

struct link_sample {
    int64_t device, time;
    const char *link, *channel;
    double mb_per_s;
};

struct tlb_row {
    const char *name;
    double hit_rate, miss_rate;
};

struct system_source {
    const char *kind; /* timeline, database, task_time, op_summary or soc_pmu */
    json_t *files, *warnings, *partial;
    ARRAY(struct timed_record) records[RECORD_KINDS];
    ARRAY(struct link_sample) samples;
    ARRAY(struct tlb_row) tlb;
    struct intern names;
};

/* What one process left. */
struct system_export {
    char *folder;
    ARRAY(struct system_source) sources;
};

struct system_run {
    struct system_export *items;
    size_t count, capacity;
};

int system_read(struct system_run *run, const char *path, struct error *error);
void system_run_free(struct system_run *run);

/* Each adds one file to a source. */
typedef int system_reader(struct system_source *source, const char *path, struct error *error);
system_reader system_read_timeline, system_read_database, system_read_task_time, system_read_op_summary,
    system_read_soc_pmu;

/* A copy that lives as long as the source. NULL becomes "". */
const char *system_name(struct system_source *source, const char *text);
/* A record's "details" from the tool's arguments, whose spelling varies by release. */
json_t *system_details(json_t *arguments);
