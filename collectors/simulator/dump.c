#include "collectors/simulator/dump.h"

#include "collectors/capture/launch_order.h"
#include "collectors/simulator/dump_unit.h"
#include "common/base/parallel.h"
#include "common/formats/input.h"
#include "common/formats/wording.h"
#include "common/os/files.h"

struct folder_reading {
    struct launch *launch;
    const struct dump_folder *folder;
    struct dump_reader *readers;
    size_t reader_count;
    struct strings *final_names;
    struct error *error;
    int result;
};

static void read_unit(void *context, size_t index)
{
    const struct folder_reading *reading = context;
    const struct dump_folder *folder = reading->folder;
    struct dump_reader *reader = &reading->readers[index % reading->reader_count];

    *reader = (struct dump_reader){.folder = folder,
                                   .name = intern_get(&folder->units, (uint32_t)index),
                                   .files = &folder->files.items[index],
                                   .block = -1,
                                   .sub_block = -1};
    dump_read_unit(reader);
}

static int gather(const struct folder_reading *reading, struct dump_reader *reader)
{
    if (reader->error.kind) {
        error_set(reading->error, reader->error.kind, "%s", reader->error.message);
        return -1;
    }
    launch_buffer_hand_over(&reader->buffer, reading->launch);
    strings_add(reading->final_names, reader->final_name ? reader->final_name : reader->name);
    return launch_check_limits(reading->launch, reading->folder->path, reading->error);
}

static bool finish_unit(void *context, size_t index)
{
    struct folder_reading *reading = context;
    struct dump_reader *reader = &reading->readers[index % reading->reader_count];

    if (reading->result == 0)
        reading->result = gather(reading, reader);
    dump_reader_free(reader);
    return reading->result == 0;
}

/* Several readers a thread, since a cube unit may have next to nothing and its neighbours everything. */
static int read_units(struct launch *launch, const struct dump_folder *folder, struct strings *final_names,
                      struct error *error)
{
    size_t count = 3 * parallel_threads();
    AUTO_FREE struct dump_reader *readers = xcalloc(count, sizeof(*readers));
    struct folder_reading reading = {launch, folder, readers, count, final_names, error};

    parallel_relay(&(struct relay){folder->files.count, count, read_unit, finish_unit, &reading});
    return reading.result;
}

/* Renames all units or none: a clash would merge two units, and idle ones hold no claim to their names. */
static void rename_units(struct launch *launch, const struct strings *final_names)
{
    AUTO_INTERN taken = {0};
    size_t working = 0;

    for (size_t i = 0; i < final_names->count; i++)
        if (launch->units.items[i].instructions.count &&
            intern_add(&taken, slice_of(final_names->items[i])) != working++)
            return;
    for (size_t i = 0; i < final_names->count; i++) {
        struct unit *unit = &launch->units.items[i];
        free(unit->name);
        unit->name = xstrdup(final_names->items[i]);
        unit_parse_name(unit, slice_of(unit->name));
    }
}

static int count_dispatch_blocks(struct launch *launch, const struct dump_folder *folder, const char *name,
                                 struct error *error)
{
    AUTO_FREE char *path = path_join(folder->path, name);
    AUTO_INPUT input = {0};
    int64_t *count = &launch->dispatch_blocks;
    struct slice line;
    int more;

    if (input_open(&input, path, error) < 0)
        return -1;
    *count = max64(*count, 0);
    while ((more = input_line(&input, &line, NULL, error)) > 0)
        *count += slice_find(line, "IDU_BLOCK") != NULL;
    return more;
}

static void folder_free(struct dump_folder *folder)
{
    ARRAY_EACH (files, folder->files)
        strings_free(files);
    free(folder->files.items);
    intern_free(&folder->units);
}

static void add_log(struct dump_folder *folder, const char *unit, const char *name)
{
    uint32_t number = intern_add(&folder->units, slice_of(unit));

    if (number >= folder->files.count)
        ARRAY_PUSH(folder->files, (struct strings){0});
    strings_add(&folder->files.items[number], name);
}

int dump_read(struct launch *launch, const char *directory, const char *label, const char *only_unit,
              struct error *error)
{
    AUTO(folder_free) struct dump_folder folder = {.path = directory, .label = label};
    AUTO_STRINGS names = {0};
    AUTO_STRINGS final_names = {0};

    if (directory_list(&names, directory, error) < 0)
        return -1;
    ARRAY_EACH (name, names) {
        AUTO_FREE char *unit = dump_unit_of(*name);
        if (unit && (!only_unit || same(unit, only_unit)))
            add_log(&folder, unit, *name);
        if (!only_unit && ends_with(*name, "rvec.IDU.dump") &&
            count_dispatch_blocks(launch, &folder, *name, error) < 0)
            return -1;
    }
    if (read_units(launch, &folder, &final_names, error) < 0)
        return -1;
    rename_units(launch, &final_names);
    launch->waits_recorded = true;
    JSON_PUSH(launch->files, json_from_owned(path_join(label, "*.instr_*log.dump")));
    launch_finish(launch);
    return 0;
}
