/* system_read() of records.h: which files belong together, and which of them are the latest. */

#include "collectors/kind.h"
#include "collectors/system/records.h"
#include "common/files.h"
#include "common/input.h"

#include <ctype.h>
#include <fnmatch.h>

static const struct file_kind {
    const char *kind, *patterns, *sign; /* the sign tells a file that has lost its name */
    system_reader *read;
} kinds[] = {
    {"database", "msprof_*.db ascend_pytorch_profiler*.db", "SQLite format 3", system_read_database},
    {"task_time", "task_time*.csv", "task_start(us)", system_read_task_time},
    {"op_summary", "op_summary*.csv kernel_details.csv", "Wait Time(us)", system_read_op_summary},
    {"soc_pmu", "soc_pmu*.csv", "TLB Hit Rate", system_read_soc_pmu},
    {"timeline", "msprof_[!t]*.json* trace_view.json*", "", system_read_timeline},
};

const char *system_name(struct system_source *source, const char *text)
{
    AUTO_FREE char *valid = valid_utf8(slice_of(text ? text : ""));

    return intern_get(&source->names, intern_add(&source->names, slice_of(valid)));
}

json_t *system_details(json_t *arguments)
{
    json_t *details = json_object();
    const char *key;
    json_t *value;

    json_object_foreach (arguments, key, value) {
        AUTO_FREE char *plain = xstrdup(key);
        for (char *c = plain; *c; c++)
            *c = (char)(*c == '_' ? ' ' : tolower((unsigned char)*c));
        json_object_set(details, plain, value);
    }
    return details;
}

static bool is_named(const char *path, const char *patterns)
{
    AUTO_STRINGS list = {0};

    strings_split(&list, patterns, " ");
    ARRAY_EACH (pattern, list)
        if (fnmatch(*pattern, path_base(path), 0) == 0)
            return true;
    return false;
}

/* The PyTorch profiler's folder repeats the PROF_* folder beside it, so both go with their parent. */
static char *folder_of(const char *root, const char *path)
{
    AUTO_FREE char *parent = path_parent(path);
    bool is_inner = same(path_base(parent), "mindstudio_profiler_output") ||
                    same(path_base(parent), "ASCEND_PROFILER_OUTPUT");
    AUTO_FREE char *folder = is_inner ? path_parent(parent) : xstrdup(parent);
    AUTO_FREE char *above = path_parent(folder);
    AUTO_FREE char *beside = xasprintf("%s/%s/ASCEND_PROFILER_OUTPUT", root, above);

    return starts_with(path_base(folder), "PROF_") && is_directory(beside) ? TAKE(above) : TAKE(folder);
}

static const char *time_in(const char *path)
{
    const char *last = strrchr(path_base(path), '_');

    return last && isdigit((unsigned char)last[1]) ? last + 1 : "";
}

/* "slice_3_", or empty for a whole file. */
static struct slice slice_in(const char *path)
{
    const char *name = strstr(path_base(path), "slice_");

    return (struct slice){name, name ? strlen("slice_") + strspn(name + strlen("slice_"), "0123456789") : 0};
}

/*
 * Each export adds files. The latest decides between a whole file and slices, of which each has its own time.
 */
static void keep_latest(struct strings *chosen, const struct strings *paths)
{
    const char *latest = paths->items[0];

    ARRAY_EACH (path, *paths)
        latest = strcmp(time_in(*path), time_in(latest)) > 0 ? *path : latest;
    ARRAY_EACH (path, *paths) {
        bool keep = slice_in(latest).length ? slice_in(*path).length > 0 : *path == latest;
        ARRAY_EACH (rival, *paths)
            keep &= !(slice_equal(slice_in(*rival), slice_in(*path)) &&
                      strcmp(time_in(*rival), time_in(*path)) > 0);
        if (keep)
            strings_add(chosen, *path);
    }
}

static int add_source(struct system_export *export, const struct file_kind *kind, const char *root,
                      const struct strings *paths, struct error *error)
{
    struct system_source *source = ARRAY_PUSH(
        export->sources, (struct system_source){kind->kind, json_array(), json_array(), json_array()});
    AUTO_STRINGS chosen = {0};

    keep_latest(&chosen, paths);
    ARRAY_EACH (relative, chosen) {
        AUTO_FREE char *path = path_join(root, *relative);
        JSON_PUSH(source->files, *relative);
        if (kind->read(source, path, error) < 0)
            return -1;
    }
    return 0;
}

static int add_export(struct system_run *run, const char *root, const char *folder, const struct strings *all,
                      struct error *error)
{
    struct system_export *export = ARRAY_PUSH(*run, (struct system_export){xstrdup(folder)});

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        AUTO_STRINGS paths = {0};
        ARRAY_EACH (path, *all) {
            AUTO_FREE char *own = is_named(*path, kinds[i].patterns) ? folder_of(root, *path) : NULL;
            if (same(own, folder))
                strings_add(&paths, *path);
        }
        if (paths.count && add_source(export, &kinds[i], root, &paths, error) < 0)
            return -1;
    }
    return 0;
}

static int read_lone_file(struct system_run *run, const char *path, struct error *error)
{
    AUTO_FREE char *root = path_parent(path);
    const struct file_kind *kind = kinds;
    AUTO_INPUT input = {0};

    if (input_open(&input, path, error) < 0)
        return -1;
    while (*kind->sign &&
           (strchr("[{", input.at[strspn(input.at, " \r\n\t")]) || !strcasestr(input.at, kind->sign)))
        kind++;
    return add_source(ARRAY_PUSH(*run, (struct system_export){xstrdup(".")}), kind, root,
                      &(struct strings){(char *[]){(char *)path_base(path)}, 1}, error);
}

int system_read(struct system_run *run, const char *path, struct error *error)
{
    AUTO_STRINGS paths = {0};
    AUTO_STRINGS folders = {0};

    if (!is_directory(path))
        return read_lone_file(run, path, error);
    if (capture_list(&paths, path, error) < 0)
        return -1;
    ARRAY_EACH (relative, paths) {
        /* The folders of raw data hold the exporter's own intermediate databases. */
        for (size_t i = 0; i < COUNT_OF(kinds) && !strstr(*relative, "sqlite/"); i++) {
            AUTO_FREE char *folder =
                is_named(*relative, kinds[i].patterns) ? folder_of(path, *relative) : NULL;
            if (folder && !strings_contain(&folders, folder))
                strings_add(&folders, folder);
        }
    }
    ARRAY_EACH (folder, folders)
        if (add_export(run, path, *folder, &paths, error) < 0)
            return -1;
    return 0;
}

static void source_free(struct system_source *source)
{
    for (size_t kind = 0; kind < RECORD_KINDS; kind++) {
        ARRAY_EACH (record, source->records[kind])
            json_decref(record->details);
        free(source->records[kind].items);
    }
    json_decref(source->files);
    json_decref(source->warnings);
    json_decref(source->partial);
    free(source->samples.items);
    free(source->tlb.items);
    intern_free(&source->names);
}

void system_run_free(struct system_run *run)
{
    ARRAY_EACH (export, *run) {
        ARRAY_EACH (source, export->sources)
            source_free(source);
        free(export->sources.items);
        free(export->folder);
    }
    free(run->items);
}
