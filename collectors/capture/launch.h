/*
 * The capture model: one kernel launch as units of timed instructions. Readers fill it and analysis reads it,
 * so neither knows the other. An instruction is 24 bytes; what repeats lives in its site and its operands.
 */
#pragma once

#include "collectors/capture/site.h"
#include "common/base/intern.h"
#include "common/formats/json.h"

/* How far a cross-core signal reaches. */
enum reach { REACH_ALL_OF_KIND, REACH_VECTOR_PAIR, REACH_CUBE_AND_VECTORS };

/* What one execution worked on. -1 stands for unknown. Its spans or its registers may follow: the tail. */
struct operands {
    int64_t bytes;
    int64_t local_address, global_address;
    int64_t channel; /* equal on a signal and its wait */
    int64_t held;    /* a barrier's true length */
    int32_t turn;    /* a lock's count; a cross-core signal's enum reach */
    int32_t threads; /* active threads of a warp instruction */
    int32_t spans;   /* how many the tail holds */
    int32_t follows; /* the recorded dependency that released it: PIPE_COUNT * unit_slot() + its pipe */
};

extern const struct operands no_operands;

struct instruction {
    int64_t start, end;
    uint32_t site, operands;
};

enum unit_kind { UNIT_CUBE, UNIT_VECTOR, UNIT_MIXED };

struct unit {
    char *name;
    char *file; /* where its times come from */
    int core, index;
    enum unit_kind kind;
    ARRAY(struct instruction) instructions; /* after launch_finish(): in order of completion */
    ARRAY(struct instruction) marks, misses;
    ARRAY(struct instruction) unfinished; /* they started, and have no end: -1 */
};

/*
 * A row of the tool's hotspot tables. Their cycles count overlaps twice: they rank code, and are no duration.
 */
struct tool_row {
    const char *unit, *name; /* a source line's name is "file:line" */
    const char *lane_name;   /* NULL for a source line */
    uint64_t pc;
    int64_t count, cycles;
};

/* Names an instruction of a core while the launch is still being read and sorted. */
struct sighting {
    int64_t start, end;
    uint32_t site;
    int slot; /* its unit's unit_slot() */
};

/* A dependency that the tool recorded: `consumer` uses what `producer` wrote. */
struct need {
    struct sighting producer, consumer;
    int core;
};

struct launch {
    char *kernel; /* NULL if nothing names it */
    int index;    /* among the launches of this kernel */
    ARRAY(struct unit) units;
    ARRAY(struct site) sites;
    ARRAY(struct tool_row) tool_rows;
    ARRAY(struct need) needs;
    struct intern site_keys, operand_keys, names;

    int mhz;                /* 0 where times were read in cycles and no SoC was named */
    const char *mhz_origin; /* "soc", "inferred" or "assumed" */
    int64_t resolution;     /* in cycles; 1 is exact */

    /* What its tool can record at all. launch_init() sets these, and a reader clears them. */
    bool has_pcs, has_sources, has_waits, has_ends;
    /* Wording codes, or NULL, for what the tool lacks: as a warning, and as a finding's missing evidence. */
    const char *limits_code, *missing_code;
    /* A wording code, or NULL, for why the tool's schedule has pauses that nothing in the kernel causes. */
    const char *pauses_code;
    bool exact_times;      /* they were not rounded on their way through the file */
    bool exact_cross_core; /* the cores share a clock, so their signals and waits pair without a guess */
    /* The scalar ends its work in order, and one of its instructions comes just before each other one. */
    bool issues_singly;
    bool is_a5;          /* some instructions have the same name as on A2 and A3, but another layout */
    const char *backend; /* the one that wrote it in another's format, or NULL */

    bool waits_recorded, cores_filtered;
    bool times_unsound;        /* some instructions have times at which they did not run */
    bool lacks_records;        /* lines or events from the midst of the run were left out */
    bool ended;                /* every unit reached its END */
    bool vouched_for;          /* a second file of the tool's agrees with the timeline */
    const char *mode;          /* launches of different modes are not comparable; or NULL */
    json_t *totals;            /* where a tool left only those: the figures that they give; or NULL */
    int64_t dispatch_blocks;   /* IDU_BLOCK records, or -1 */
    struct intern blocks_seen; /* the numbers of the blocks that the capture shows */
    int64_t block_count;       /* how many the kernel has, or 0 if nothing tells */

    json_t *files;            /* paths that were read */
    json_t *warnings;         /* notices */
    json_t *partial;          /* notices: the signs that the capture is cut short */
    json_t *throughput;       /* {path: {"sum", "peak", "samples"}} in MB/s */
    json_t *embedded_sources; /* {path: text} */
    struct text scratch;
};

void launch_init(struct launch *launch);
void launch_free(struct launch *launch);
#define AUTO_LAUNCH AUTO(launch_free) struct launch

const char *unit_kind_name(enum unit_kind kind);

/* Fills core, kind and index from a name such as core3.veccore1. False if it is no unit name. */
bool unit_parse_name(struct unit *unit, struct slice name);
struct unit *launch_find_unit(const struct launch *launch, struct slice name);
/* Finds or adds a unit. Adding one moves the others. */
struct unit *launch_unit(struct launch *launch, struct slice name, const char *file);
void launch_remove_unit(struct launch *launch, struct unit *unit);
/* Finds or adds a site. */
uint32_t launch_site(struct launch *launch, struct slice lane, struct slice name, uint64_t pc,
                     struct slice stack);
uint32_t launch_operands(struct launch *launch, const struct operands *operands);
uint32_t launch_operands_with_tail(struct launch *launch, const struct operands *operands, struct slice tail);
/* A copy of `text`, made valid UTF-8, that lives as long as the launch. */
const char *launch_name(struct launch *launch, struct slice text);
/* Records that `block` ran, and that the kernel has `count` blocks. Either may be -1. */
void launch_note_blocks(struct launch *launch, int64_t block, int64_t count);
/* Adds what `other` knows of the kernel's blocks. */
void launch_merge_blocks(struct launch *launch, const struct launch *other);
/* True if the kernel is known to have blocks that the capture does not show. */
bool launch_lacks_blocks(const struct launch *launch);
/* Fails once the launch is over one of the limits of common/os/limits.h. */
int launch_check_limits(const struct launch *launch, const char *path, struct error *error);

static inline const struct site *site_of(const struct launch *launch, const struct instruction *instruction)
{
    return &launch->sites.items[instruction->site];
}

static inline const struct operands *operands_of(const struct launch *launch,
                                                 const struct instruction *instruction)
{
    return (const void *)launch->operand_keys.keys.items[instruction->operands].data;
}

static inline struct slice operands_tail(const struct launch *launch, const struct instruction *instruction)
{
    struct slice key = launch->operand_keys.keys.items[instruction->operands];

    return (struct slice){key.data + sizeof(struct operands), key.length - sizeof(struct operands)};
}

/* A unit's place in its core. */
static inline int unit_slot(const struct unit *unit)
{
    return unit->kind == UNIT_VECTOR ? 1 + unit->index : 0;
}

/* True if the unit's scalar ran up to an END and no further. */
bool unit_has_ended(const struct launch *launch, const struct unit *unit);
/* The same before launch_finish(). */
bool unsorted_unit_has_ended(const struct launch *launch, const struct unit *unit);
