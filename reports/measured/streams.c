/* section_tasks() of system.h: the streams and the operators. */

#include "collectors/backend.h"
#include "reports/analysis/analysis.h"
#include "reports/measured/system.h"
#include <math.h>

/* A stream's picture has at most this many segments. */
enum { OPERATOR_LIMIT = 200, SEGMENT_LIMIT = 400 };

static bool is_kernel(const struct timed_record *task)
{
    static const char *const starts[] = {"AI_", "KERNEL", "MIX_", "DSA", "FUSION"};

    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(task->type, starts[i]))
            return true;
    return false;
}

/* These mark the profiler's start and stop, and would stretch a stream over the whole run. */
static bool is_profilers(const struct timed_record *task)
{
    return starts_with(task->type, "PROFILING_") || same(task->type, "TASK_TIMEOUT_SET");
}

static int by_stream(const void *left, const void *right)
{
    const struct timed_record *a = left;
    const struct timed_record *b = right;

    if (a->device != b->device || a->stream != b->stream)
        return a->device != b->device ? ORDER(a->device, b->device) : ORDER(a->stream, b->stream);
    return a->start != b->start ? ORDER(a->start, b->start)
           : a->end != b->end   ? ORDER(a->end, b->end)
                                : strcmp(a->name, b->name);
}

static double microseconds(int64_t nanoseconds)
{
    return (double)nanoseconds / 1000;
}

/* [start, end] from the stream's own start, with the gaps that are too small to see closed. */
static json_t *segments_of(const struct timed_record *tasks, size_t count, int64_t end)
{
    json_t *segments = json_array();
    int64_t origin = tasks->start;
    struct interval open = {origin, origin};

    for (size_t i = 0; i <= count; i++) {
        if (i == count || tasks[i].start - open.end > (end - origin) / SEGMENT_LIMIT) {
            JSON_PUSH(segments,
                      json_pack("[ff]", microseconds(open.start - origin), microseconds(open.end - origin)));
            open.start = i < count ? tasks[i].start : 0;
        }
        open.end = i < count ? max64(open.end, max64(tasks[i].start, tasks[i].end)) : 0;
    }
    return segments;
}

static json_t *describe_stream(const struct timed_record *tasks, size_t count, json_t *anomalies)
{
    const struct timed_record *after_longest = NULL;
    int64_t end = tasks->start;
    int64_t idle = 0;
    int64_t longest = 0;
    double kernel = 0;

    for (const struct timed_record *task = tasks; task < tasks + count; task++) {
        int64_t length = record_length(task, anomalies);
        after_longest = task->start - end > longest ? task : after_longest;
        longest = max64(longest, task->start - end);
        idle += max64(0, task->start - end);
        kernel += is_kernel(task) ? (double)length : 0;
        end = max64(end, task->start + length);
    }
    return OBJECT(FIELD("device", tasks->device), FIELD("stream", tasks->stream), FIELD("tasks", count),
                  FIELD("start_ns", tasks->start), FIELD("end_ns", end),
                  FIELD("span_us", microseconds(end - tasks->start)),
                  FIELD("task_us", microseconds(end - tasks->start - idle)),
                  FIELD("kernel_us", kernel / 1000), FIELD("idle_us", microseconds(idle)),
                  FIELD("max_gap_us", microseconds(longest)),
                  FIELD("max_gap_before", after_longest ? after_longest->name : NULL),
                  FIELD("segments", segments_of(tasks, count, end)));
}

static void add_streams(json_t *section, const struct section_input *input)
{
    AUTO_FREE ARRAY(struct timed_record) tasks = {0};
    json_t *streams = json_array();
    double idle = 0;

    ARRAY_EACH (task, input->source->records[RECORD_TASK])
        if (!is_profilers(task))
            ARRAY_PUSH(tasks, *task);
    ARRAY_SORT(tasks, by_stream);
    for (size_t first = 0, next = 0; first < tasks.count; first = next) {
        while (next < tasks.count && tasks.items[next].device == tasks.items[first].device &&
               tasks.items[next].stream == tasks.items[first].stream)
            next++;
        json_t *stream = describe_stream(tasks.items + first, next - first, input->anomalies);
        idle += json_get_number(stream, "kernel_us") > 0 ? json_get_number(stream, "idle_us") : 0;
        JSON_PUSH(streams, stream);
    }
    JSON_SET(section, "streams", streams);
    JSON_SET(section, "idle_us", idle);
}

json_t *section_tasks(const struct section_input *input)
{
    json_auto_t *by_name = json_object();
    json_auto_t *total = json_object();
    bool ended = false;
    const char *name;
    json_t *row;

    if (!input->source->records[RECORD_TASK].count)
        return NULL;
    ARRAY_EACH (task, input->source->records[RECORD_TASK]) {
        ended |= same(task->type, "PROFILING_DISABLE");
        if (!is_kernel(task) || !kernel_matches(task->name, input->kernels))
            continue;
        JSON_SET(tally(by_name, task->name, max64(0, task->end - task->start)), "type", task->type);
        tally(total, "all", max64(0, task->end - task->start));
    }
    const json_t *all = json_get(total, "all");
    json_t *operators = json_array();
    json_object_foreach (by_name, name, row) {
        JSON_SET(row, "total_ns", (int64_t)fmin(round(json_get_number(row, "total_us") * 1000), 9e18));
        JSON_SET(row, "share", json_get_number(row, "total_us") / json_get_number(all, "total_us"));
        json_array_append(operators, row);
    }
    rank_rows(operators, "total_ns", "count", OPERATOR_LIMIT);
    json_t *section = OBJECT(
        FIELD("kernel_count", json_get_int(all, "count")),
        FIELD("kernel_us", json_get_number(all, "total_us")), FIELD("ends_with_profiler", ended),
        FIELD("operators", operators),
        FIELD("digest", json_pack("[ff]", json_get_number(all, "count"), json_get_number(all, "total_us"))));
    add_streams(section, input);
    return section;
}
