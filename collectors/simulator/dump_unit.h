/* The two logs of one unit, read into a buffer. */
#pragma once

#include "collectors/capture/launch_buffer.h"
#include "collectors/simulator/dump_pairs.h"

enum { MARK_COUNT = 16 };

struct dump_folder {
    const char *path, *label;
    struct intern units;         /* by their physical names */
    ARRAY(struct strings) files; /* the names of each unit's logs */
};

/* The state of reading one unit. */
struct dump_reader {
    const struct dump_folder *folder;
    const char *name;
    const struct strings *files;
    struct launch_buffer buffer;
    struct error error;
    char *final_name; /* that the tool would give it */
    struct unit *unit;
    struct dump_records starts, ends;
    struct text detail, lane;
    int64_t block, sub_block; /* the logical position, or -1 */
    int64_t mark_opened[MARK_COUNT];
    int64_t unreadable, broken_marks;
    bool by_id;
    bool closed; /* the last line that was read ends a block */
};

/* The physical unit that a file such as core0.veccore0.instr_log.dump belongs to, or NULL for other files. */
char *dump_unit_of(const char *file_name);
/* A failure is left in the reader's `error`. */
void dump_read_unit(struct dump_reader *reader);
void dump_reader_free(struct dump_reader *reader);
