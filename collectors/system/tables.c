/* The CSV readers of records.h. */

#include "collectors/system/records.h"
#include "common/files.h"
#include "common/table.h"
#include "common/wording.h"

#include <math.h>

struct columns {
    const char *start, *duration, *name, *type, *stream, *task;
};

static int read_id(int64_t *out, const struct table *table, const struct table_row *row, const char *column,
                   struct error *error)
{
    double id;

    if (table_number(&id, table, row, column, error) < 0)
        return -1;
    *out = isnan(id) ? -1 : (int64_t)id;
    return 0;
}

static int read_tasks(struct system_source *source, const struct table *table, const struct columns *columns,
                      struct error *error)
{
    ARRAY_EACH (row, table->rows) {
        struct timed_record task = {.name = system_name(source, table_cell(table, row, columns->name)),
                                    .type = system_name(source, table_cell(table, row, columns->type))};
        int64_t duration;
        if (row->cells.count < table->header.count && row + 1 == table->rows.items + table->rows.count &&
            !table->ends_with_newline) {
            JSON_PUSH(source->partial, NOTICE("partial.cut-file", FIELD("file", path_base(table->path))));
            break;
        }
        if (table_nanoseconds(&task.start, table, row, columns->start, error) < 0 ||
            table_nanoseconds(&duration, table, row, columns->duration, error) < 0 ||
            read_id(&task.device, table, row, "Device_id", error) < 0 ||
            read_id(&task.stream, table, row, columns->stream, error) < 0 ||
            read_id(&task.task, table, row, columns->task, error) < 0)
            return -1;
        if (task.start < 0 || duration < 0)
            return FAIL_INPUT(error, "%s:%zu: the task has no start or no duration; export the table again",
                              table->path, row->line);
        task.end = task.start + duration;
        task.device = max64(task.device, 0);
        /* A task that is no kernel has its type for a name in the timeline. */
        task.name = same(task.name, "N/A") ? task.type : task.name;
        /* A communication operator spans tasks that have rows of their own. */
        if (task.stream >= 0)
            ARRAY_PUSH(source->records[RECORD_TASK], task);
    }
    return 0;
}

int system_read_task_time(struct system_source *source, const char *path, struct error *error)
{
    static const struct columns columns = {"task_start(us)", "task_time(us)", "kernel_name",
                                           "kernel_type",    "stream_id",     "task_id"};
    AUTO_TABLE table = {0};

    if (table_read(&table, path, (const char *const[]){columns.start, columns.duration, columns.stream, NULL},
                   error) < 0)
        return -1;
    return read_tasks(source, &table, &columns, error);
}

int system_read_op_summary(struct system_source *source, const char *path, struct error *error)
{
    static const struct columns of_msprof = {"Task Start Time(us)", "Task Duration(us)", "Op Name",
                                             "Task Type",           "Stream ID",         "Task ID"};
    static const struct columns of_pytorch = {"Start Time(us)",   "Duration(us)", "Name",
                                              "Accelerator Core", "Stream ID",    "Task ID"};
    AUTO_TABLE table = {0};

    if (table_read(&table, path, (const char *const[]){"Stream ID", "Task ID", NULL}, error) < 0)
        return -1;
    return read_tasks(source, &table, table_has(&table, of_msprof.start) ? &of_msprof : &of_pytorch, error);
}

int system_read_soc_pmu(struct system_source *source, const char *path, struct error *error)
{
    AUTO_TABLE table = {0};

    if (table_read(&table, path, (const char *const[]){"TLB Hit Rate", "TLB Miss Rate", NULL}, error) < 0)
        return -1;
    ARRAY_EACH (row, table.rows) {
        struct tlb_row rates = {system_name(source, table_cell(&table, row, "Op Name"))};
        if (table_number(&rates.hit_rate, &table, row, "TLB Hit Rate", error) < 0 ||
            table_number(&rates.miss_rate, &table, row, "TLB Miss Rate", error) < 0)
            return -1;
        ARRAY_PUSH(source->tlb, rates);
    }
    return 0;
}
