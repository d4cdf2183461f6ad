/* upkeep_select() and upkeep_sweep() of upkeep.h. */

#include "common/files.h"
#include "common/resource.h"
#include "common/tree.h"
#include "jobs/store.h"
#include "jobs/task.h"
#include "jobs/upkeep.h"
#include "reports/render/report.h"

#include <sys/stat.h>
#include <time.h>

static void list_removable(struct strings *paths, const char *state, int64_t task)
{
    AUTO_FREE char *directory = task_directory_in(state, task);
    AUTO_ERROR ignored = {0};
    AUTO_STRINGS names = {0};

    directory_list(&names, directory, &ignored);
    ARRAY_EACH (name, names)
        if (!same(*name, ANALYSIS_FILE) && !same(*name, COMPARISON_FILE) && !same(*name, TASK_REQUEST))
            strings_addf(paths, "%s/%s", directory, *name);
}

/*
 * A cached archive has a link in each of its tasks. Its bytes are booked to the last, whose going frees them.
 */
static void weigh(json_t *task, const char *state, json_t *links_seen)
{
    AUTO_STRINGS paths = {0};
    struct tree_usage usage = {0};
    struct stat status;

    list_removable(&paths, state, json_get_int(task, "id"));
    ARRAY_EACH (path, paths) {
        if (lstat(*path, &status) < 0)
            continue;
        AUTO_FREE char *inode = xasprintf("%llu", (unsigned long long)status.st_ino);
        bool shared = S_ISREG(status.st_mode) && status.st_nlink > 1;
        if (!shared || !json_get(links_seen, inode))
            tree_measure(&usage, *path);
        if (shared)
            JSON_SET(links_seen, inode, json_true());
    }
    JSON_SET(task, "bytes", min64(usage.bytes, (int64_t)1 << 48));
}

json_t *upkeep_select(const char *state, const json_t *limits, struct error *error)
{
    AUTO_FREE char *path = path_join(state, STORE_FILE);
    AUTO_STORE *store = store_open_to_read(path, error);
    json_auto_t *tasks =
        store ? store_query(store, resource_find("jobs/retention.sql")->contents.data, NULL, error) : NULL;
    json_auto_t *links_seen = json_object();
    int64_t total = 0;
    int64_t freed = 0;

    if (!tasks)
        return NULL;
    for (size_t i = json_array_size(tasks); i-- > 0;) {
        weigh(json_array_get(tasks, i), state, links_seen);
        total += json_get_int(json_array_get(tasks, i), "bytes");
    }
    json_t *chosen = json_array();
    json_t *jobs = json_array();
    JSON_EACH (task, tasks) {
        bool old = json_get(limits, "age") &&
                   json_get_int(task, "finished_at") <= time(NULL) - json_get_int(limits, "age");
        bool over = json_get(limits, "size") && total - freed > json_get_int(limits, "size");
        if (!json_get_int(task, "expired") && (json_get_int(task, "spared") || (!old && !over)))
            continue;
        JSON_PUSH(chosen, json_share(task, "id"));
        if (!json_same(json_array_get(jobs, json_array_size(jobs) - 1), json_get(task, "job_id")))
            JSON_PUSH(jobs, json_share(task, "job_id"));
        freed += json_get_int(task, "bytes");
    }
    return OBJECT(FIELD("tasks", chosen), FIELD("jobs", jobs), FIELD("bytes", freed),
                  FIELD("kept_bytes", total - freed));
}

int upkeep_sweep(const char *state, const json_t *tasks, struct error *error)
{
    JSON_EACH (task, (json_t *)tasks) {
        AUTO_STRINGS paths = {0};
        list_removable(&paths, state, json_integer_value(task));
        ARRAY_EACH (path, paths)
            if (directory_remove(*path, error) < 0)
                return -1;
    }
    return 0;
}
