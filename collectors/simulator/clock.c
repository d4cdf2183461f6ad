#include "collectors/simulator/clock.h"

#include <float.h>
#include <math.h>

#include "collectors/capture/each_unit.h"
#include "collectors/capture/soc.h"
#include "common/formats/wording.h"

enum { CONVINCING_SAMPLES = 64 };

static double unpack(int64_t bits)
{
    double microseconds;

    memcpy(&microseconds, &bits, sizeof(microseconds));
    return microseconds;
}

static bool is_whole(double value, double tolerance)
{
    return fabs(value - rint(value)) <= tolerance + value * FLT_EPSILON;
}

void clock_observe(struct clock_evidence *evidence, double microseconds, bool of_span)
{
    if (is_whole(microseconds * 1000, 1e-6))
        return;
    evidence->any_exact_span |= of_span;
    /* Beyond this a 32-bit float is too coarse to tell one clock from another. */
    if (microseconds < 500 && evidence->exact_times.count < CLOCK_SAMPLES)
        ARRAY_PUSH(evidence->exact_times, microseconds);
}

void clock_forget(struct clock_evidence *evidence)
{
    evidence->exact_times.count = 0;
    evidence->any_exact_span = false;
}

void clock_merge(struct clock_evidence *evidence, const struct clock_evidence *later)
{
    evidence->any_exact_span |= later->any_exact_span;
    for (size_t i = 0; i < later->exact_times.count && evidence->exact_times.count < CLOCK_SAMPLES; i++)
        ARRAY_PUSH(evidence->exact_times, later->exact_times.items[i]);
}

static bool fits(const struct clock_evidence *evidence, int mhz)
{
    size_t whole = 0;

    ARRAY_EACH (time, evidence->exact_times)
        whole += is_whole(*time * mhz, 0.005);
    return whole && whole * 100 >= evidence->exact_times.count * 98;
}

/* The lowest clock that fits, since its multiples fit too. 0 if none does. */
static int clock_from_times(const struct clock_evidence *evidence)
{
    const int *mhz = soc_clocks;

    while (*mhz && !fits(evidence, *mhz))
        mhz++;
    return *mhz;
}

static double microseconds_at(const struct launch *launch, const struct tool_row *row)
{
    const struct unit *unit = launch_find_unit(launch, slice_of(row->unit));
    double total = 0;

    for (size_t i = 0; unit && i < unit->instructions.count; i++) {
        const struct instruction *instruction = &unit->instructions.items[i];
        if (site_of(launch, instruction)->pc == row->pc && site_of(launch, instruction)->role == ROLE_WORK)
            total += unpack(instruction->end);
    }
    return total;
}

/* Sets the cycles of a long instruction in the hotspot table against its time in the trace. 0 if unclear. */
static int clock_from_tables(const struct launch *launch)
{
    const struct tool_row *longest = NULL;

    ARRAY_EACH (row, launch->tool_rows) {
        bool work = row->lane_name && !strstr(row->name, "FLAG") && !strstr(row->name, "_event") &&
                    !same(row->name, "BAR") && !strstr(row->name, "_BLOCK") && !strstr(row->name, "_BUF") &&
                    !strstr(row->name, "CROSS_CORE") && !same(row->lane_name, "USERMARK");
        if (work && row->count && (!longest || row->cycles / row->count > longest->cycles / longest->count))
            longest = row;
    }
    if (!longest || longest->cycles / longest->count < 100)
        return 0;
    double measured = (double)longest->cycles / microseconds_at(launch, longest);
    for (const int *mhz = soc_clocks; *mhz; mhz++)
        if (fabs(measured / *mhz - 1) < 0.012)
            return *mhz;
    return 0;
}

static void choose_clock(struct launch *launch, const struct clock_evidence *evidence, const char *soc)
{
    int named = soc ? soc_mhz(soc) : 0;
    int found = clock_from_times(evidence);

    if (!found)
        found = clock_from_tables(launch);
    if (named && fits(evidence, named) && evidence->exact_times.count < CONVINCING_SAMPLES)
        found = named;
    launch->mhz = found ? found : named ? named : SOC_DEFAULT_MHZ;
    launch->mhz_origin = launch->mhz == named ? "soc" : found ? "inferred" : "assumed";
    if (named && launch->mhz != named)
        JSON_PUSH(launch->warnings, NOTICE("clock.contradicted", FIELD("soc", soc), FIELD("named", named),
                                           FIELD("mhz", launch->mhz)));
    else if (!named)
        JSON_PUSH(launch->warnings,
                  NOTICE(found ? "clock.inferred" : "clock.assumed", FIELD("mhz", launch->mhz)));
}

struct conversion {
    struct launch *launch;
    int64_t *last_ends; /* by unit */
};

static void convert_unit(void *context, size_t number)
{
    const struct conversion *conversion = context;
    double mhz = conversion->launch->mhz;
    int64_t last = 0;

    ARRAY_EACH (instruction, conversion->launch->units.items[number].instructions) {
        instruction->start = llrint(unpack(instruction->start) * mhz);
        instruction->end = instruction->start + llrint(unpack(instruction->end) * mhz);
        last = max64(last, instruction->end);
    }
    conversion->last_ends[number] = last;
}

void clock_apply(struct launch *launch, const struct clock_evidence *evidence, const char *soc)
{
    AUTO_FREE int64_t *last_ends = xcalloc(launch->units.count, sizeof(*last_ends));
    int64_t last = 0;

    choose_clock(launch, evidence, soc);
    launch_each_unit(launch, convert_unit, &(struct conversion){launch, last_ends});
    for (size_t i = 0; i < launch->units.count; i++)
        last = max64(last, last_ends[i]);
    if (launch->exact_times)
        return;
    double float_step = (double)last * FLT_EPSILON;
    double rounding_step = evidence->any_exact_span ? 0 : launch->mhz / 1000.0;
    launch->resolution = max64(1, (int64_t)ceil(fmax(float_step, rounding_step)));
}
