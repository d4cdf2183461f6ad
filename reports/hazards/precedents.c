#include "reports/hazards/precedents.h"

/* Enough for the cube, the vector units, and the last of each, which often get a shorter share. */
enum { PRECEDENT_LIMIT = 8 };

/* Wherever a unit's results name an instruction, these name its step. */
struct precedent {
    uint64_t shape;
    struct unit_order order;
    struct needless needless;
    ARRAY(struct clock) global_clocks;
};

uint64_t script_shape(const struct script *script)
{
    const struct instruction *instructions = script->unit->instructions.items;
    uint64_t steps = script->steps.count;
    uint64_t memory = script->touches.count;

    for (const struct script_step *step = script->steps.items + 1;
         step < script->steps.items + script->steps.count; step++) {
        uint64_t traits = step->kind | step->chain << 8 | step->exact << 16 | step->unit_flag << 17;

        steps = hash_mix(steps, (uint64_t)instructions[step->instruction].site << 32 | traits);
        steps = hash_mix(steps, (uint64_t)step->first << 32 | step->count);
    }
    ARRAY_EACH (channel, script->channels)
        steps = hash_mix(steps, (uint64_t)channel->kind << 16 | (uint64_t)(channel->from << 8 | channel->to));
    ARRAY_EACH (touch, script->touches)
        memory =
            hash_mix(memory, (uint64_t)touch->footprint.first << 32 | (uint64_t)touch->footprint.count << 2 |
                                 (uint64_t)(touch->writes << 1 | touch->global));
    for (size_t run = 0; run < script->runs.count; run++)
        memory = hash_mix(memory, (uint64_t)script->pieces[run].from << 32 | script->pieces[run].to);
    return hash_mix(hash_mix(steps, 0), memory);
}

/* Copies results, and puts `numbers[n]` for each instruction n that they name. */
static void renumber(struct unit_order *order, struct needless *needless, const struct precedent *from,
                     const uint32_t *numbers)
{
    *order = (struct unit_order){0};
    *needless = (struct needless){.handshakes = from->needless.handshakes,
                                  .pairs = from->needless.pairs,
                                  .barriers = from->needless.barriers};
    ARRAY_EACH (need, from->order.needs.list)
        ARRAY_PUSH(order->needs.list,
                   (struct data_need){numbers[need->earlier], numbers[need->later], need->reuses});
    ARRAY_EACH (exchange, from->order.exchanges)
        ARRAY_PUSH(order->exchanges, *exchange)->instruction = numbers[exchange->instruction];
    ARRAY_EACH (instruction, from->needless.instructions)
        ARRAY_PUSH(needless->instructions, numbers[*instruction]);
    ARRAY_EACH (instruction, from->needless.barriers_before)
        ARRAY_PUSH(needless->barriers_before, numbers[*instruction]);
}

static const struct precedent *find(struct precedents *precedents, uint64_t shape)
{
    const struct precedent *found = NULL;

    pthread_mutex_lock(&precedents->lock);
    ARRAY_EACH (precedent, precedents->all)
        found = (*precedent)->shape == shape ? *precedent : found;
    pthread_mutex_unlock(&precedents->lock);
    return found;
}

static bool has_room(struct precedents *precedents)
{
    pthread_mutex_lock(&precedents->lock);
    size_t count = precedents->all.count;
    pthread_mutex_unlock(&precedents->lock);
    return count < PRECEDENT_LIMIT;
}

void precedents_add(struct precedents *precedents, uint64_t shape, const struct script *script,
                    const struct unit_order *order, const struct needless *needless)
{
    if (find(precedents, shape) || !has_room(precedents))
        return;
    AUTO_FREE uint32_t *steps = xmalloc(script->unit->instructions.count * sizeof(*steps));
    struct precedent *precedent = xcalloc(1, sizeof(*precedent));

    for (uint32_t step = 1; step < script->steps.count; step++)
        steps[script->steps.items[step].instruction] = step;
    precedent->shape = shape;
    renumber(&precedent->order, &precedent->needless, &(struct precedent){shape, *order, *needless}, steps);
    ARRAY_EACH (access, script->globals)
        ARRAY_PUSH(precedent->global_clocks, access->clock);
    pthread_mutex_lock(&precedents->lock);
    ARRAY_PUSH(precedents->all, precedent);
    pthread_mutex_unlock(&precedents->lock);
}

bool precedents_apply(struct precedents *precedents, uint64_t shape, struct script *script, uint32_t track,
                      struct unit_order *order, struct needless *needless)
{
    const struct precedent *precedent = find(precedents, shape);

    if (!precedent)
        return false;
    AUTO_FREE uint32_t *instructions = xmalloc(script->steps.count * sizeof(*instructions));

    for (size_t step = 0; step < script->steps.count; step++)
        instructions[step] = script->steps.items[step].instruction;
    renumber(order, needless, precedent, instructions);
    for (size_t i = 0; i < script->globals.count; i++) {
        script->globals.items[i].clock = precedent->global_clocks.items[i];
        script->globals.items[i].track = track;
    }
    return true;
}

void precedents_free(struct precedents *precedents)
{
    ARRAY_EACH (precedent, precedents->all) {
        unit_order_free(&(*precedent)->order);
        needless_free(&(*precedent)->needless);
        free((*precedent)->global_clocks.items);
        free(*precedent);
    }
    free(TAKE(precedents->all.items));
    precedents->all.count = precedents->all.capacity = 0;
}
