#include "collectors/simulator/trace_halves.h"

static void write_identity(struct text *key, const struct trace_event *event)
{
    static const enum trace_key identity[] = {KEY_PID, KEY_TID, KEY_NAME, KEY_ID};
    size_t length = 0;

    for (size_t i = 0; i < COUNT_OF(identity); i++)
        length += event->fields[identity[i]].text.length + sizeof(double);
    key->length = 0;
    char *at = text_extend(key, length);
    for (size_t i = 0; i < COUNT_OF(identity); i++) {
        const struct trace_field *field = &event->fields[identity[i]];

        if (field->text.length)
            memcpy(at, field->text.data, field->text.length);
        memcpy(at + field->text.length, &field->number, sizeof(double));
        at += field->text.length + sizeof(double);
    }
}

static struct slice slice_of_key(const struct text *key)
{
    return (struct slice){key->data, key->length};
}

static void set_aside(struct halves *halves, struct half half, struct slice key)
{
    half.key = intern_add(&halves->keys, key);
    ARRAY_PUSH(halves->aside, half);
}

static void set_previous_aside(struct halves *halves)
{
    if (halves->previous_key.length)
        set_aside(halves, halves->previous, slice_of_key(&halves->previous_key));
    halves->previous_key.length = 0;
}

void halves_open(struct halves *halves, const struct trace_event *event, size_t unit,
                 struct execution execution)
{
    set_previous_aside(halves);
    write_identity(&halves->previous_key, event);
    halves->previous = (struct half){.opens = true, event->fields[KEY_TS].number, unit, execution};
}

void halves_close(struct halves *halves, const struct trace_event *event, size_t unit, struct launch *launch)
{
    const struct half *open = &halves->previous;
    double ts = event->fields[KEY_TS].number;

    write_identity(&halves->key, event);
    if (ts < open->ts || !slice_equal(slice_of_key(&halves->key), slice_of_key(&halves->previous_key))) {
        set_aside(halves, (struct half){.ts = ts, unit}, slice_of_key(&halves->key));
        return;
    }
    unit_add_timed(&launch->units.items[unit], open->execution, open->ts, ts - open->ts);
    halves->previous_key.length = 0;
}

static struct half translated(struct half half, struct launch_buffer *buffer, struct launch *launch)
{
    const struct unit *unit = &buffer->launch.units.items[half.unit];

    half.unit = (size_t)(launch_unit(launch, slice_of(unit->name), unit->file) - launch->units.items);
    if (half.opens) {
        struct instruction own = {.site = half.execution.site, .operands = half.execution.operands};
        struct instruction moved = launch_buffer_translate(buffer, launch, own);
        half.execution = (struct execution){moved.site, moved.operands};
    }
    return half;
}

void halves_hand_over(struct halves *own, struct launch_buffer *buffer, struct halves *all,
                      struct launch *launch)
{
    set_previous_aside(own);
    for (size_t i = 0; launch && i < own->aside.count; i++)
        set_aside(all, translated(own->aside.items[i], buffer, launch),
                  own->keys.keys.items[own->aside.items[i].key]);
    intern_free(&own->keys);
    own->aside.count = 0;
}

static int by_identity(const void *left, const void *right)
{
    const struct half *a = left;
    const struct half *b = right;

    if (a->key != b->key)
        return ORDER(a->key, b->key);
    return a->ts != b->ts ? ORDER(a->ts, b->ts) : ORDER(b->opens, a->opens);
}

int64_t halves_finish(struct halves *halves, struct launch *launch)
{
    int64_t unpaired = (int64_t)halves->aside.count;

    ARRAY_SORT(halves->aside, by_identity);
    for (size_t i = 0; i + 1 < halves->aside.count; i++) {
        const struct half *open = &halves->aside.items[i];
        if (open->opens && !open[1].opens && open->key == open[1].key) {
            unit_add_timed(&launch->units.items[open->unit], open->execution, open->ts,
                           open[1].ts - open->ts);
            unpaired -= 2;
        }
    }
    return unpaired;
}

void halves_free(struct halves *halves)
{
    intern_free(&halves->keys);
    free(halves->aside.items);
    text_free(&halves->key);
    text_free(&halves->previous_key);
}
