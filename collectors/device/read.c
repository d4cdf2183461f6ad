/* device_read() of counters.h: where the launches are, and their basic information. */

#include "collectors/device/counters.h"
#include "collectors/kind.h"
#include "common/files.h"
#include "common/quantity.h"
#include "common/table.h"
#include "common/wording.h"

#include <math.h>

static int read_basics(struct device_launch *launch, const char *directory, const char *name,
                       struct error *error)
{
    static const char *const required[] = {"Op Name", "Task Duration(us)", NULL};
    const struct {
        const char *column;
        double *value;
    } numbers[] = {{"Task Duration(us)", &launch->duration_us}, {"Block Dim", &launch->blocks},
                   {"Mix Block Dim", &launch->vector_blocks},   {"Device Id", &launch->device},
                   {"Current Freq", &launch->frequency_mhz},    {"Rated Freq", &launch->rated_mhz}};
    AUTO_FREE char *path = name ? path_join(directory, name) : NULL;
    AUTO_TABLE table = {0};

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i].value = NAN;
    if (!path)
        return 0;
    if (table_read(&table, path, required, error) < 0)
        return -1;
    if (table.rows.count != 1)
        return FAIL_INPUT(
            error, "%s has %zu rows, and the tool writes one for each launch; use the file as it wrote it",
            path, table.rows.count);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (table_number(numbers[i].value, &table, table.rows.items, numbers[i].column, error) < 0)
            return -1;
    const char *kernel = table_cell(&table, table.rows.items, "Op Name");
    const char *type = table_cell(&table, table.rows.items, "Op Type");
    launch->kernel = kernel ? xstrdup(kernel) : NULL;
    launch->type = type ? xstrdup(type) : NULL;
    JSON_PUSH(launch->files, json_from_owned(path_join(launch->folder, name)));
    if (table.rows.items->cells.count + 1 < table.header.count)
        JSON_PUSH(launch->partial, NOTICE("partial.cut-file", FIELD("file", name)));
    return 0;
}

static void cross_check(struct device_launch *launch)
{
    /* Each table comes from a replay of its own, so their times differ a little. */
    const double replay_slack = 1.2;
    double rows[UNIT_MIXED + 1] = {0};
    double longest = 0;

    ARRAY_EACH (unit, launch->units) {
        rows[unit->kind]++;
        longest = fmax(longest, unit->counters[COUNTER_TIME]);
    }
    double expected = launch->blocks + (isnan(launch->vector_blocks) ? 0 : launch->vector_blocks);
    if (launch->units.count && !rows[UNIT_MIXED] && rows[UNIT_CUBE] + rows[UNIT_VECTOR] < expected)
        JSON_PUSH(launch->warnings,
                  NOTICE("device.fewer-rows", FIELD("rows", launch->units.count), FIELD("blocks", expected)));
    if (longest > replay_slack * launch->duration_us)
        JSON_PUSH(launch->warnings, NOTICE("device.longer-than-task", FIELD("unit_us", longest),
                                           FIELD("task_us", launch->duration_us)));
    if (!(launch->duration_us > 0))
        JSON_PUSH(launch->partial, notice_new("device.no-duration", NULL));
}

static int add_launch(struct device_run *run, const char *root, const char *folder, struct error *error)
{
    AUTO_FREE char *directory = path_join(root, folder);
    AUTO_STRINGS names = {0};
    struct device_launch *launch = ARRAY_PUSH(*run, (struct device_launch){.folder = xstrdup(folder),
                                                                           .files = json_array(),
                                                                           .warnings = json_array(),
                                                                           .partial = json_array()});

    if (directory_list(&names, directory, error) < 0 ||
        read_basics(launch, directory, device_table_named(&names, "OpBasicInfo"), error) < 0 ||
        device_read_counters(launch, directory, &names, error) < 0)
        return -1;
    for (const struct device_launch *earlier = run->items; earlier < launch; earlier++)
        launch->index += same(earlier->kernel, launch->kernel);
    cross_check(launch);
    return 0;
}

/* Up to the end of the OPPROF_* component, or empty. */
static struct slice run_of(const char *path)
{
    const char *name = strstr(path, "OPPROF_");

    return (struct slice){path, name ? (size_t)(name - path) + strcspn(name, "/") : 0};
}

int device_read(struct device_run *run, json_t *warnings, const char *path, struct error *error)
{
    AUTO_FREE char *root = is_directory(path) ? xstrdup(path) : path_parent(path);
    AUTO_STRINGS paths = {0};
    AUTO_STRINGS folders = {0};
    AUTO_INTERN runs = {0};

    if (is_directory(path) && capture_list(&paths, root, error) < 0)
        return -1;
    if (!is_directory(path))
        strings_add(&folders, "");
    ARRAY_EACH (relative, paths) {
        const char *name = path_base(*relative);
        AUTO_FREE char *folder = xstrndup(*relative, (size_t)max64(0, name - *relative - 1));
        if (ends_with(name, ".csv") &&
            (starts_with(name, "OpBasicInfo") || starts_with(name, "PipeUtilization")) &&
            !strings_contain(&folders, folder))
            strings_add(&folders, folder);
    }
    ARRAY_EACH (folder, folders)
        intern_add(&runs, run_of(*folder));
    const char *newest = runs.keys.count ? intern_get(&runs, (uint32_t)runs.keys.count - 1) : "";
    if (runs.keys.count > 1)
        JSON_PUSH(warnings,
                  NOTICE("layout.several-runs", FIELD("count", runs.keys.count), FIELD("run", newest)));
    ARRAY_EACH (folder, folders)
        if (slice_is(run_of(*folder), newest) && add_launch(run, root, *folder, error) < 0)
            return -1;
    if (run->count == 1 && !json_array_size(run->items->files))
        return FAIL_INPUT(
            error,
            "%s is known by its name, such as PipeUtilization.csv; give it that back, beside OpBasicInfo.csv",
            path);
    return 0;
}

void device_run_free(struct device_run *run)
{
    ARRAY_EACH (launch, *run) {
        ARRAY_EACH (unit, launch->units)
            free(unit->name);
        free(launch->units.items);
        free(launch->kernel);
        free(launch->type);
        free(launch->folder);
        json_decref(launch->files);
        json_decref(launch->warnings);
        json_decref(launch->partial);
    }
    free(run->items);
}
