#include "reports/figures/simulated/load_rate.h"

#include <math.h>

#include "reports/result/peaks.h"

bool ran_on_simulator(const struct launch *launch)
{
    return launch->has_pcs && !launch->backend;
}

struct load_rate load_rate_of(const struct launch_analysis *analysis, const struct capture_context *context,
                              const struct track *track)
{
    const struct launch *launch = analysis->launch;
    double ceiling = peak_of(context, PEAK_SIMULATED_BYTES_PER_CYCLE);
    int64_t busy = cycle_set_length(&track->busy[PIPE_MTE2]);
    double bytes = 0;
    double count = 0;

    if (!ran_on_simulator(launch) || analysis->scoped || ceiling <= 0 || !busy)
        return (struct load_rate){0};
    ARRAY_EACH (tally, track->tallies) {
        const struct site *site = &launch->sites.items[tally->site];

        if (!site->transfer || site->pipe != PIPE_MTE2)
            continue;
        if (tally->sized < tally->count)
            return (struct load_rate){0};
        bytes += (double)tally->bytes;
        count += tally->count;
    }
    /* Loads that beat the ceiling, as hits in L2 may, show that it does not hold for this kernel. */
    if (bytes <= 0 || bytes / (double)busy > ceiling)
        return (struct load_rate){0};
    double mean = bytes / count;
    return (struct load_rate){
        .rate = bytes / (double)busy,
        .ceiling = ceiling,
        .size_rate = mean / (peak_of(context, PEAK_SIMULATED_LOAD_CYCLES) + mean / ceiling),
        .mean_bytes = (int64_t)mean,
    };
}

json_t *load_rate_describe(const struct load_rate *loads)
{
    if (loads->ceiling <= 0)
        return NULL;
    return OBJECT(FIELD("mean_bytes", loads->mean_bytes), FIELD("rate", round(loads->rate * 10) / 10),
                  FIELD("ceiling", loads->ceiling), FIELD("size_rate", round(loads->size_rate * 10) / 10),
                  FIELD("of_ceiling", loads->rate / loads->ceiling),
                  FIELD("of_size", loads->rate / loads->size_rate));
}
