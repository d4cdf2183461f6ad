#include "reports/hazards/unit_order.h"

#include "reports/hazards/shadow.h"

/* A step that has been dispatched, behind a wait whose set comes later in the program. */
struct queued {
    int32_t step;
    struct clock dispatched;
};

struct chain {
    struct clock clock;
    struct clock needed;      /* the latest steps that it depends on so far */
    struct clock fed, reused; /* the same for its data needs: those that read, and all */
    int32_t last;             /* its last access or receive */
    ARRAY(int32_t) opaque;    /* its unknown steps and receives */
    ARRAY(struct queued) queue;
    size_t taken;
};

struct runner {
    struct script *script;
    struct unit_order order;
    uint32_t track;
    struct chain chains[CHAIN_COUNT];
    ARRAY(struct clock) *told; /* by channel and turn */
    struct shadow reads, writes;
    size_t queued;
    bool any_opaque;
};

/* All that is over once the chain has finished its earlier work. */
static struct clock drained(const struct runner *runner, int chain)
{
    struct clock clock = runner->chains[chain].clock;

    clock.of[chain] = runner->chains[chain].last;
    return clock;
}

/* False if an earlier need implies it, or if the unit does not keep that order. */
static bool add_need(struct runner *runner, int32_t later, int on, int32_t earlier, bool reuses)
{
    const struct script_step *steps = runner->script->steps.items;
    struct chain *own = &runner->chains[steps[later].chain];

    if (earlier <= (reuses ? own->reused : own->fed).of[on] || earlier > own->clock.of[on] ||
        on == steps[later].chain || on == CHAIN_DISPATCH)
        return false;
    own->reused.of[on] = (int32_t)max64(own->reused.of[on], earlier);
    own->fed.of[on] = reuses ? own->fed.of[on] : earlier;
    ARRAY_PUSH(runner->order.needs.list,
               (struct data_need){steps[earlier].instruction, steps[later].instruction, reuses});
    return true;
}

static void depend(struct runner *runner, int32_t later, int on, int32_t earlier)
{
    int own = runner->script->steps.items[later].chain;
    int32_t *needed = &runner->chains[own].needed.of[on];

    if (earlier <= *needed || (on == own && on >= PIPE_SCALAR) || (on == CHAIN_DISPATCH && earlier < later))
        return;
    *needed = earlier;
    dependency_list *list = on == own ? &runner->order.within_pipes : &runner->order.between_pipes;
    ARRAY_PUSH(*list, (struct dependency){earlier, later});
}

static void depend_on_all(struct runner *runner, int32_t number, const struct script_step *step)
{
    const struct clock *clock = &runner->chains[step->chain].clock;

    for (int on = 0; on < CHAIN_COUNT; on++) {
        if (on != step->chain || step->kind == STEP_UNKNOWN)
            depend(runner, number, on, clock->of[on]);
        if (step->kind == STEP_SEND)
            add_need(runner, number, on, clock->of[on], false);
    }
}

static void depend_on_opaque(struct runner *runner, int32_t number, const struct chain *own)
{
    for (int on = 0; on < CHAIN_COUNT; on++) {
        const int32_t *steps = runner->chains[on].opaque.items;
        size_t count = runner->chains[on].opaque.count;

        if (count && steps[count - 1] > own->clock.of[on])
            count = FIRST_NOT_BEFORE(i, count, steps[i] <= own->clock.of[on]);
        if (!count)
            continue;
        depend(runner, number, on, steps[count - 1]);
        if (runner->script->steps.items[steps[count - 1]].kind == STEP_RECEIVE)
            add_need(runner, number, on, steps[count - 1], false);
    }
}

#define RUN_EACH(run, touch)                                                                                 \
    for (uint32_t(run) = (touch)->footprint.first;                                                           \
         (run) < (touch)->footprint.first + (touch)->footprint.count; (run)++)

/* The first of a step's runs that meets `earlier`. */
static struct conflict locate(const struct runner *runner, const struct script_step *step, int32_t earlier)
{
    const struct script *script = runner->script;
    const struct script_step *other = &script->steps.items[earlier];
    struct conflict conflict = {{runner->track, other->instruction},
                                {runner->track, step->instruction},
                                .exact = other->exact && step->exact};

    for (uint32_t i = step->first; i < step->first + step->count; i++) {
        RUN_EACH (run, &script->touches.items[i]) {
            struct clock written = {0};
            struct clock read = {0};

            shadow_find(&runner->writes, runner->script->pieces[run], &written);
            shadow_find(&runner->reads, runner->script->pieces[run], &read);
            conflict.first_writes = written.of[other->chain] == earlier;
            conflict.second_writes = script->touches.items[i].writes;
            conflict.start = script->runs.items[run].start;
            conflict.end = script->runs.items[run].end;
            conflict.space = script->runs.items[run].space;
            if (conflict.first_writes || (conflict.second_writes && read.of[other->chain] == earlier))
                return conflict;
        }
    }
    return conflict;
}

static void judge(struct runner *runner, int32_t number, int on, int32_t earlier)
{
    const struct script_step *step = &runner->script->steps.items[number];
    const struct clock *clock = &runner->chains[step->chain].clock;
    /* The scalar keeps its own accesses in order, the cube its sums, and the unit flag a sum and its copy. */
    bool by_hardware = on == step->chain ? on == PIPE_SCALAR || on == PIPE_CUBE || runner->script->modelled
                                         : step->unit_flag && runner->script->steps.items[earlier].unit_flag;

    if (earlier <= clock->of[on])
        depend(runner, number, on, earlier);
    else if (!by_hardware)
        ARRAY_PUSH(runner->order.suspects, (struct suspect){locate(runner, step, earlier), earlier, number,
                                                            (uint8_t)on, step->chain, *clock});
}

static void note_global_clock(struct runner *runner, uint32_t touch, const struct clock *clock)
{
    const global_list *globals = &runner->script->globals;
    size_t at = FIRST_NOT_BEFORE(i, globals->count, globals->items[i].touch < touch);

    globals->items[at].clock = *clock;
    globals->items[at].track = runner->track;
}

/* Work in place inherits the needs of the load that feeds it, and so has no buffer of its own to wait for. */
static void add_needs(struct runner *runner, int32_t number, const struct clock *fed, const struct clock *met)
{
    struct chain *own = &runner->chains[runner->script->steps.items[number].chain];

    for (int on = 0; on < PIPE_COUNT; on++)
        if (fed->of[on] > own->fed.of[on] && add_need(runner, number, on, fed->of[on], false) &&
            fed->of[on] == runner->chains[on].last)
            clock_join(&own->reused, &runner->chains[on].reused);
    for (int on = 0; on < PIPE_COUNT; on++)
        if (met->of[on] > own->reused.of[on])
            add_need(runner, number, on, met->of[on], true);
}

static void run_access(struct runner *runner, int32_t number, const struct script_step *step)
{
    const struct touch *touches = runner->script->touches.items;
    const struct chain *own = &runner->chains[step->chain];
    struct clock fed = {0}; /* the last writers of what it reads */
    struct clock met = {0};

    for (uint32_t i = step->first; i < step->first + step->count; i++) {
        if (touches[i].global)
            note_global_clock(runner, i, &own->clock);
        RUN_EACH (run, &touches[i]) {
            shadow_find(&runner->writes, runner->script->pieces[run], touches[i].writes ? &met : &fed);
            if (touches[i].writes)
                shadow_find(&runner->reads, runner->script->pieces[run], &met);
        }
    }
    clock_join(&met, &fed);
    for (int on = 0; on < PIPE_COUNT; on++)
        if (met.of[on] > own->needed.of[on])
            judge(runner, number, on, met.of[on]);
    add_needs(runner, number, &fed, &met);
    if (runner->any_opaque)
        depend_on_opaque(runner, number, own);
    for (uint32_t i = step->first; i < step->first + step->count; i++)
        RUN_EACH (run, &touches[i])
            shadow_mark(touches[i].writes ? &runner->writes : &runner->reads, runner->script->pieces[run],
                        step->chain, number);
}

static void wait_for_pipes(struct runner *runner, struct chain *own, int first, int last)
{
    for (int pipe = first; pipe <= last; pipe++) {
        struct clock clock = drained(runner, pipe);
        clock_join(&own->clock, &clock);
    }
}

static void run_sync(struct runner *runner, const struct script_step *step)
{
    const struct channel *channel = &runner->script->channels.items[step->first];
    struct chain *own = &runner->chains[step->chain];

    if (step->kind == STEP_SET)
        ARRAY_PUSH(runner->told[step->first], drained(runner, step->chain));
    else if (step->kind == STEP_WAIT && step->count < channel->sets)
        clock_join(&own->clock, &runner->told[step->first].items[step->count]);
    else if (channel->from == CHAIN_DISPATCH)
        wait_for_pipes(runner, own, 0, PIPE_SCALAR);
    else if (step->kind == STEP_BARRIER)
        wait_for_pipes(runner, own, channel->from, channel->from);
}

static void run_step(struct runner *runner, int32_t number)
{
    const struct script_step *step = &runner->script->steps.items[number];
    struct chain *own = &runner->chains[step->chain];
    enum script_step_kind kind = step->kind;

    if (kind == STEP_ACCESS)
        run_access(runner, number, step);
    else if (kind == STEP_SET || kind == STEP_WAIT || kind == STEP_BARRIER)
        run_sync(runner, step);
    else if (kind == STEP_UNKNOWN || kind == STEP_SEND || kind == STEP_END)
        depend_on_all(runner, number, step);
    if (kind == STEP_SEND || kind == STEP_RECEIVE)
        ARRAY_PUSH(runner->order.exchanges,
                   (struct exchange){step->instruction, number, step->chain, kind == STEP_SEND,
                                     drained(runner, step->chain)});
    if (kind == STEP_UNKNOWN || kind == STEP_RECEIVE) {
        ARRAY_PUSH(own->opaque, number);
        runner->any_opaque = true;
    }
    if (step_touches_memory(step) || kind == STEP_RECEIVE)
        own->last = number;
    if (kind == STEP_RECEIVE && step->chain == CHAIN_DISPATCH)
        own->clock.of[CHAIN_DISPATCH] = number;
}

/* A wait that has no set at all orders nothing. */
static bool is_ready(const struct runner *runner, const struct script_step *step)
{
    const struct channel *channels = runner->script->channels.items;

    if (step->kind == STEP_WAIT)
        return step->count < runner->told[step->first].count || step->count >= channels[step->first].sets;
    return step->kind != STEP_BARRIER || channels[step->first].from != CHAIN_DISPATCH || !runner->queued;
}

static void run_queued(struct runner *runner)
{
    for (int chain = 0; chain < PIPE_COUNT && runner->queued; chain++) {
        struct chain *own = &runner->chains[chain];
        size_t before = own->taken;

        while (own->taken < own->queue.count &&
               is_ready(runner, &runner->script->steps.items[own->queue.items[own->taken].step])) {
            const struct queued *next = &own->queue.items[own->taken++];
            clock_join(&own->clock, &next->dispatched);
            runner->queued--;
            run_step(runner, next->step);
        }
        /* It may have released a chain before it. */
        if (own->taken > before)
            chain = -1;
    }
}

static bool dispatch(struct runner *runner, int32_t number)
{
    const struct script_step *step = &runner->script->steps.items[number];
    const struct clock *dispatched = &runner->chains[CHAIN_DISPATCH].clock;
    struct chain *own = &runner->chains[step->chain];

    if (own->taken < own->queue.count || !is_ready(runner, step)) {
        ARRAY_PUSH(own->queue, (struct queued){number, *dispatched});
        runner->queued++;
        return step->chain != CHAIN_DISPATCH;
    }
    if (step->chain != CHAIN_DISPATCH)
        clock_join(&own->clock, dispatched);
    run_step(runner, number);
    if (step->kind == STEP_SET)
        run_queued(runner);
    return true;
}

static void runner_free(struct runner *runner)
{
    for (int chain = 0; chain < CHAIN_COUNT; chain++) {
        free(runner->chains[chain].opaque.items);
        free(runner->chains[chain].queue.items);
    }
    for (size_t i = 0; i < runner->script->channels.count; i++)
        free(runner->told[i].items);
    free(runner->told);
    free(runner->reads.nodes);
    free(runner->writes.nodes);
}

struct unit_order unit_order_find(struct script *script, uint32_t track)
{
    AUTO(runner_free) struct runner runner = {script, .track = track};

    runner.told = xcalloc(script->channels.count, sizeof(*runner.told));
    runner.reads = shadow_new(script->piece_count);
    runner.writes = shadow_new(script->piece_count);
    for (int32_t number = 1; number < (int32_t)script->steps.count && dispatch(&runner, number); number++)
        continue;
    runner.order.stuck = runner.queued > 0;
    return runner.order;
}

void unit_order_free(struct unit_order *order)
{
    free(order->between_pipes.items);
    free(order->within_pipes.items);
    free(order->needs.list.items);
    free(order->suspects.items);
    free(order->exchanges.items);
    *order = (struct unit_order){0};
}
