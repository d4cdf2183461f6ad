#include "reports/hazards/script.h"

/* An instruction with more runs than this counts as unknown. No buffer has that many blocks. */
enum { RUN_LIMIT = 1 << 16 };

struct script script_start(const struct launch *launch, const struct unit *unit)
{
    struct script script = {launch, unit, .modelled = same(launch->backend, "model")};

    script.by_site.items = xcalloc(launch->sites.count, sizeof(uint32_t));
    ARRAY_PUSH(script.steps, (struct script_step){0});
    return script;
}

void script_free(struct script *script)
{
    ARRAY_EACH (channel, script->channels)
        free(channel->links.items);
    void *const arrays[] = {script->steps.items,    script->channels.items, script->touches.items,
                            script->runs.items,     script->globals.items,  script->footprints.items,
                            script->releases.items, script->by_site.items,  script->pieces};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    intern_free(&script->channel_keys);
    intern_free(&script->footprint_keys);
    intern_free(&script->lock_keys);
    *script = (struct script){0};
}

void runs_add(byte_runs *runs, const struct range *range, struct byte_run like)
{
    for (int64_t i = 0, count = range_run_count(range); i < count; i++) {
        like.start = range_run(range, i);
        like.end = like.start + range->length;
        ARRAY_PUSH(*runs, like);
    }
}

static int32_t add_step(struct script *script, const struct walk *walk, enum script_step_kind kind, int chain)
{
    ARRAY_PUSH(script->steps, (struct script_step){walk->index, .kind = kind, .chain = (uint8_t)chain});
    return (int32_t)script->steps.count - 1;
}

static struct footprint footprint_of(struct script *script, const struct access *access)
{
    const struct range *range = &access->range;
    int64_t key[3 + 2 * RANGE_DEPTH] = {access->space, range->start, range->length};
    size_t level_bytes = (size_t)range->depth * sizeof(struct level);
    uint32_t first = (uint32_t)script->runs.count;

    memcpy(key + 3, range->levels, level_bytes);
    uint32_t number =
        intern_add(&script->footprint_keys, (struct slice){(char *)key, 3 * sizeof(*key) + level_bytes});
    if (number < script->footprints.count)
        return script->footprints.items[number];
    runs_add(&script->runs, range, (struct byte_run){.space = access->space});
    return *ARRAY_PUSH(script->footprints, (struct footprint){first, (uint32_t)script->runs.count - first});
}

static bool is_known(const struct effect *effect)
{
    for (int i = 0; effect->decoding == DECODING_DONE && i < effect->count; i++)
        if (effect->accesses[i].range.depth && range_run_count(&effect->accesses[i].range) > RUN_LIMIT)
            return false;
    return effect->decoding == DECODING_DONE;
}

static void add_work(struct script *script, const struct walk *walk)
{
    const struct effect *effect = &walk->effect;
    int32_t number = add_step(script, walk, is_known(effect) ? STEP_ACCESS : STEP_UNKNOWN, walk->site->pipe);
    struct script_step *step = &script->steps.items[number];
    uint64_t identity = (uint64_t)walk->instruction->site << 32 | walk->instruction->operands;

    script->fingerprint = hash_mix(script->fingerprint, identity);
    if (step->kind == STEP_UNKNOWN) {
        script->first_unknown = script->unknown++ ? script->first_unknown : walk->index;
        return;
    }
    step->first = (uint32_t)script->touches.count;
    step->count = (uint32_t)effect->count;
    step->exact = effect->confirmed && !effect->loose;
    step->unit_flag = effect->unit_flag;
    script->unconfirmed |= !effect->confirmed;
    for (const struct access *access = effect->accesses; access < effect->accesses + effect->count;
         access++) {
        struct touch touch = {.writes = access->writes, .global = access->space == SPACE_GLOBAL};

        if (!touch.global)
            touch.footprint = footprint_of(script, access);
        else
            ARRAY_PUSH(script->globals,
                       (struct global_access){
                           access->range, .step = number, .touch = (uint32_t)script->touches.count,
                           .instruction = walk->index, .chain = step->chain, .writes = access->writes,
                           .exact = step->exact, .atomic = effect->atomic && access->writes});
        script->loads |= touch.global && !access->writes;
        script->scalar_writes |= step->chain == PIPE_SCALAR && access->writes;
        ARRAY_PUSH(script->touches, touch);
    }
}

/* What holds the scalar holds its dispatch. */
static int waiting_chain(enum pipe pipe)
{
    return pipe == PIPE_SCALAR ? CHAIN_DISPATCH : (int)pipe;
}

static struct channel *channel_for(struct script *script, const struct walk *walk, struct channel like)
{
    uint32_t *hint = &script->by_site.items[walk->instruction->site];
    struct channel *last = *hint ? &script->channels.items[*hint - 1] : NULL;
    const int64_t key[] = {like.kind, like.from, like.to, like.flag};

    if (last && last->flag == like.flag && last->from == like.from)
        return last;
    *hint = intern_add(&script->channel_keys, KEY_OF(key)) + 1;
    return *hint > script->channels.count ? ARRAY_PUSH(script->channels, like)
                                          : &script->channels.items[*hint - 1];
}

/* Makes a step the channel's next set, its next wait, or both. */
static void attach(struct script *script, struct channel *channel, int32_t number)
{
    struct script_step *step = &script->steps.items[number];

    step->first = (uint32_t)(channel - script->channels.items);
    step->count = step->kind == STEP_WAIT ? channel->waits : channel->sets;
    if (step->count == channel->links.count)
        ARRAY_PUSH(channel->links, (struct link){.kept = channel->kind == CHANNEL_FIXED});
    if (step->kind != STEP_WAIT)
        channel->links.items[channel->sets++].set = number;
    if (step->kind != STEP_SET)
        channel->links.items[channel->waits++].wait = number;
}

static void add_flag(struct script *script, const struct walk *walk)
{
    int64_t number = operands_of(script->launch, walk->instruction)->channel;
    bool sets = walk->site->role == ROLE_SIGNAL;
    struct flag flag;

    /* A hardware flag takes effect with the work after it, by rules that are not published. */
    if (!flag_of_channel(&flag, number) || flag.hardware) {
        script->unreadable_sync = true;
        return;
    }
    struct channel like = {CHANNEL_FLAG, flag.from, waiting_chain(flag.to), number};
    attach(script, channel_for(script, walk, like),
           add_step(script, walk, sets ? STEP_SET : STEP_WAIT, sets ? like.from : like.to));
}

static void add_barrier(struct script *script, const struct walk *walk)
{
    int chain = waiting_chain(walk->site->pipe);
    struct channel like = {CHANNEL_PIPE_BARRIER, chain, chain, -1};

    /* DSB, and a barrier of the scalar pipe, wait for the scalar's own accesses only. */
    if (chain == CHAIN_DISPATCH && (same(walk->site->name, "DSB") || walk->site->lane == LANE_PIPE))
        like = (struct channel){CHANNEL_FIXED, PIPE_SCALAR, chain, -1};
    else if (chain == CHAIN_DISPATCH)
        like.kind = CHANNEL_FULL_BARRIER;
    attach(script, channel_for(script, walk, like), add_step(script, walk, STEP_BARRIER, chain));
}

/* A buffer's lock passes from each release to the next acquisition in the program. */
static void add_lock(struct script *script, const struct walk *walk)
{
    int64_t buffer = operands_of(script->launch, walk->instruction)->channel;
    uint32_t lock = intern_add(&script->lock_keys, KEY_OF(buffer));
    int32_t *release =
        lock < script->releases.count ? &script->releases.items[lock] : ARRAY_PUSH(script->releases, 0);

    script->unreadable_sync |= buffer < 0;
    if (walk->site->role == ROLE_SIGNAL) {
        *release = add_step(script, walk, STEP_NOTHING, walk->site->pipe);
    } else if (*release) {
        int chain = waiting_chain(walk->site->pipe);
        struct channel *channel =
            channel_for(script, walk,
                        (struct channel){CHANNEL_FIXED, script->steps.items[*release].chain, chain, buffer});

        script->steps.items[*release].kind = STEP_SET;
        attach(script, channel, *release);
        attach(script, channel, add_step(script, walk, STEP_WAIT, chain));
        *release = 0;
    }
}

/* A unit's next block starts once this one is over, as after a full barrier. */
static void add_end(struct script *script, const struct walk *walk)
{
    struct channel like = {CHANNEL_FIXED, CHAIN_DISPATCH, CHAIN_DISPATCH, -1};

    add_step(script, walk, STEP_END, CHAIN_DISPATCH);
    attach(script, channel_for(script, walk, like), add_step(script, walk, STEP_BARRIER, CHAIN_DISPATCH));
}

void script_add_step(struct script *script, const struct walk *walk)
{
    const struct site *site = walk->site;

    if (site->ends_kernel)
        add_end(script, walk);
    else if (site->sync == SYNC_NONE)
        add_work(script, walk);
    else if (site->sync == SYNC_FLAG)
        add_flag(script, walk);
    else if (site->sync == SYNC_BARRIER)
        add_barrier(script, walk);
    else if (site->sync == SYNC_LOCK)
        add_lock(script, walk);
    else if (site->role == ROLE_SIGNAL)
        add_step(script, walk, STEP_SEND, site->pipe);
    else
        add_step(script, walk, STEP_RECEIVE, waiting_chain(site->pipe));
}
