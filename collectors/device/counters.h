/* One kernel launch on a device, as its counters describe it. NAN stands for not collected. */
#pragma once

#include "collectors/launch.h"

/* The first are the pipes' times, in the order of enum pipe. */
enum counter {
    COUNTER_TIME = PIPE_COUNT,
    COUNTER_LOADED_KB,
    COUNTER_STORED_KB,
    COUNTER_LOADS,
    COUNTER_LOAD_USAGE,
    COUNTER_STORE_USAGE,
    COUNTER_L2_HITS,
    COUNTER_L2_MISSES,
    COUNTER_L2_HIT_RATE,
    COUNTER_L0A_READ,
    COUNTER_L0B_READ,
    COUNTER_L0C_WRITE,
    COUNTER_UB_READ,
    COUNTER_UB_WRITE,
    /* From here on, fractions of the unit's own time. */
    COUNTER_FP32,
    COUNTER_FP16,
    COUNTER_SIMT,
    COUNTER_CONFLICT,
    COUNTER_GROUP_CONFLICT,
    COUNTER_BANK_CONFLICT,
    COUNTER_RESOURCE_CONFLICT,
    COUNTER_MTE_CONFLICT,
    COUNTER_COUNT,
};

struct device_unit {
    char *name;
    enum unit_kind kind;
    double counters[COUNTER_COUNT];
};

struct device_launch {
    char *kernel, *type;
    char *folder; /* relative to the capture, for reports */
    int index;
    double duration_us, blocks, vector_blocks, device, frequency_mhz, rated_mhz;
    ARRAY(struct device_unit) units;
    json_t *files, *warnings, *partial; /* as in a struct launch */
};

struct device_run {
    struct device_launch *items;
    size_t count, capacity;
};

/*
 * `path` is any of the tables or a folder above them. Of several runs the newest is read, and `warnings`
 * told.
 */
int device_read(struct device_run *run, json_t *warnings, const char *path, struct error *error);
void device_run_free(struct device_run *run);
/* Reads the counter tables among `names`, which lie in `directory`. */
int device_read_counters(struct device_launch *launch, const char *directory, const struct strings *names,
                         struct error *error);
/* The latest of `names` that is the table `stem`, with or without a time in its name; or NULL. */
const char *device_table_named(const struct strings *names, const char *stem);
/* Its key in analysis.json. */
const char *counter_name(enum counter counter);
