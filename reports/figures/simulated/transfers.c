#include "reports/figures/simulated/transfers.h"

struct tally {
    int64_t count, unsized, bytes, smallest, largest;
};

static void add_track(struct tally *tallies, const struct timeline *timeline, const struct track *track)
{
    ARRAY_EACH (added, track->tallies) {
        const struct site *site = &timeline->launch->sites.items[added->site];

        if (!site->transfer)
            continue;
        struct tally *tally = &tallies[site->pipe];
        tally->smallest = tally->count ? min64(tally->smallest, added->smallest) : added->smallest;
        tally->largest = max64(tally->largest, added->largest);
        tally->count += added->count;
        tally->unsized += added->count - added->sized;
        tally->bytes += added->bytes;
    }
}

static json_t *describe(const struct tally *tallies)
{
    json_t *pipes = json_object();

    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
        const struct tally *tally = &tallies[pipe];
        bool known = !tally->unsized;

        if (tally->count)
            JSON_SET(pipes, pipe_name(pipe),
                     OBJECT(FIELD("count", tally->count),
                            FIELD("bytes", json_from_count(known ? tally->bytes : -1)),
                            FIELD("mean_bytes", json_from_count(known ? tally->bytes / tally->count : -1)),
                            FIELD("min_bytes", json_from_count(known ? tally->smallest : -1)),
                            FIELD("max_bytes", json_from_count(known ? tally->largest : -1))));
    }
    return pipes;
}

json_t *transfers_of_unit(const struct timeline *timeline, const struct track *track)
{
    struct tally tallies[PIPE_COUNT] = {0};

    add_track(tallies, timeline, track);
    return describe(tallies);
}

static void add_launch(struct tally *tallies, const struct timeline *timeline)
{
    TRACK_EACH (track, timeline)
        add_track(tallies, timeline, track);
}

json_t *transfers_of_launch(const struct timeline *timeline)
{
    struct tally tallies[PIPE_COUNT] = {0};

    add_launch(tallies, timeline);
    return describe(tallies);
}

int64_t transfers_global_bytes(const struct timeline *timeline)
{
    struct tally tallies[PIPE_COUNT] = {0};

    add_launch(tallies, timeline);
    if (tallies[PIPE_MTE2].unsized || tallies[PIPE_MTE3].unsized || tallies[PIPE_FIXP].unsized)
        return -1;
    return tallies[PIPE_MTE2].bytes + tallies[PIPE_MTE3].bytes + tallies[PIPE_FIXP].bytes;
}

json_t *transfers_throughput(const struct launch *launch)
{
    json_t *paths = json_object_size(launch->throughput) ? json_object() : NULL;
    const char *name;
    json_t *counter;

    json_object_foreach (launch->throughput, name, counter) {
        /* The tool closes each series with one bin of zero, which is no sample. */
        double bins = (double)max64(1, json_get_int(counter, "samples") - 1);
        JSON_SET(paths, name,
                 OBJECT(FIELD("mean", json_get_number(counter, "sum") / bins),
                        FIELD("peak", json_share(counter, "peak"))));
    }
    return paths;
}
