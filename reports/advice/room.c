#include "reports/advice/room.h"

#include "reports/figures/simulated/memory.h"

/* It has the smallest buffer of each kind. */
static const char smallest_soc[] = "Ascend910B1";

int64_t least_buffer_size(const struct capture_context *context, enum space space)
{
    int64_t size = buffer_size(context, space);

    return size >= 0 ? size : buffer_size(&(struct capture_context){.soc = smallest_soc}, space);
}

/* Of the buffers that the writer fills, the one that can take fewest more tiles. */
static struct demand tightest_demand(const struct examination *examination, uint32_t track, enum pipe writer,
                                     int64_t buffers)
{
    const struct buffer_map *maps = examination->analysis->audit->memory.units[track].maps;
    struct demand tightest = {0};

    for (enum space space = SPACE_UB; space < SPACE_COUNT; space++) {
        struct demand demand = {
            space, buffer_map_tile_bytes(&maps[space], examination->timeline->launch, writer, buffers),
            max64(0, least_buffer_size(examination->context, space) - maps[space].touched)};

        if (demand.bytes && maps[space].touched >= 0 &&
            (!tightest.bytes ||
             (double)demand.free / (double)demand.bytes < (double)tightest.free / (double)tightest.bytes))
            tightest = demand;
    }
    return tightest;
}

void room_judge(struct finding *finding, const struct examination *examination, uint32_t track,
                enum pipe writer, int64_t buffers)
{
    struct demand demand = tightest_demand(examination, track, writer, buffers);
    bool fits = demand.bytes <= demand.free;
    bool sized = buffer_size(examination->context, demand.space) >= 0;

    if (!demand.bytes)
        return;
    finding->demand = sized ? demand : finding->demand;
    /* The plan may add a second buffer only where that has room too. */
    finding->repeats &= 2 * demand.bytes <= demand.free;
    finding->missing = fits ? finding->missing : sized ? "missing.smaller-tiles" : "missing.soc";
    JSON_SET(finding->values, "fits", fits || sized ? json_boolean(fits) : NULL);
    JSON_SET(finding->values, "cost_instead",
             NOTICE(fits    ? "room.fits"
                    : sized ? "room.too-small"
                            : "room.unknown",
                    FIELD("memory", space_name(demand.space)), FIELD("bytes", demand.bytes),
                    FIELD("free_bytes", demand.free)));
}
