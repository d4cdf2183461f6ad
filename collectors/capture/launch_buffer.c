#include "collectors/capture/launch_buffer.h"

#include <math.h>

enum { MEMO_COUNT = 1 << 14 };

/* The last site at a PC, with its texts as they stood in the file. */
struct site_memo {
    uint64_t pc;
    uint32_t site, lane_length, name_length;
    struct text texts;
};

void launch_buffer_init(struct launch_buffer *buffer)
{
    *buffer = (struct launch_buffer){0};
    launch_init(&buffer->launch);
}

void launch_buffer_free(struct launch_buffer *buffer)
{
    ARRAY_EACH (memo, buffer->memos)
        text_free(&memo->texts);
    launch_free(&buffer->launch);
    free(buffer->sites.items);
    free(buffer->operands.items);
    free(buffer->memos.items);
    free(buffer->memo_numbers);
}

static bool recalls(const struct site_memo *memo, struct slice lane, struct slice name, struct slice stack)
{
    const char *texts = memo->texts.data;

    return texts && memo->texts.length == lane.length + name.length + stack.length &&
           slice_equal((struct slice){texts, memo->lane_length}, lane) &&
           slice_equal((struct slice){texts + lane.length, memo->name_length}, name) &&
           slice_equal((struct slice){texts + lane.length + name.length, stack.length}, stack);
}

/* A capture may have thousands of small launches, so memos are made only as they are needed. */
static struct site_memo *memo_at(struct launch_buffer *buffer, uint64_t pc)
{
    if (!buffer->memo_numbers)
        buffer->memo_numbers = xcalloc(MEMO_COUNT, sizeof(*buffer->memo_numbers));
    uint16_t *number = &buffer->memo_numbers[pc / 4 % MEMO_COUNT];
    if (*number)
        return &buffer->memos.items[*number - 1];
    *number = (uint16_t)(buffer->memos.count + 1);
    return ARRAY_PUSH(buffer->memos, (struct site_memo){0});
}

uint32_t launch_buffer_site(struct launch_buffer *buffer, struct slice lane, struct slice name, uint64_t pc,
                            struct scanned stack)
{
    struct site_memo *memo = memo_at(buffer, pc);

    if (memo->pc == pc && recalls(memo, lane, name, stack.raw))
        return memo->site;
    AUTO_TEXT decoded = {0};
    *memo =
        (struct site_memo){pc, launch_site(&buffer->launch, lane, name, pc, scanned_value(stack, &decoded)),
                           (uint32_t)lane.length, (uint32_t)name.length, memo->texts};
    memo->texts.length = 0;
    text_add_bytes(&memo->texts, lane.data, lane.length);
    text_add_bytes(&memo->texts, name.data, name.length);
    text_add_bytes(&memo->texts, stack.raw.data, stack.raw.length);
    return memo->site;
}

/* Only what an instruction uses is carried over: the rest may come from a part that was dropped. */
struct instruction launch_buffer_translate(struct launch_buffer *buffer, struct launch *launch,
                                           struct instruction instruction)
{
    const struct site *site = site_of(&buffer->launch, &instruction);

    while (buffer->sites.count <= instruction.site)
        ARRAY_PUSH(buffer->sites, UINT32_MAX);
    while (buffer->operands.count <= instruction.operands)
        ARRAY_PUSH(buffer->operands, UINT32_MAX);
    uint32_t *known_site = &buffer->sites.items[instruction.site];
    uint32_t *known_operands = &buffer->operands.items[instruction.operands];
    if (*known_site == UINT32_MAX)
        *known_site = launch_site(launch, slice_of(site->lane_name), slice_of(site->name), site->pc,
                                  slice_of(site->stack));
    if (*known_operands == UINT32_MAX)
        *known_operands =
            intern_add(&launch->operand_keys, buffer->launch.operand_keys.keys.items[instruction.operands]);
    return (struct instruction){instruction.start, instruction.end, *known_site, *known_operands};
}

static void add_counters(struct launch *launch, json_t *counters)
{
    const char *path;
    json_t *more;

    json_object_foreach (counters, path, more) {
        const json_t *before = json_get(launch->throughput, path);
        JSON_SET(launch->throughput, path,
                 OBJECT(FIELD("sum", json_get_number(before, "sum") + json_get_number(more, "sum")),
                        FIELD("peak", fmax(json_get_number(before, "peak"), json_get_number(more, "peak"))),
                        FIELD("samples", json_get_int(before, "samples") + json_get_int(more, "samples"))));
    }
}

/* Flattened, since it translates every instruction of a capture. */
__attribute__((flatten)) void launch_buffer_hand_over(struct launch_buffer *buffer, struct launch *launch)
{
    struct launch *own = &buffer->launch;

    for (size_t i = 0; launch && i < own->units.count; i++) {
        const struct unit *from = &own->units.items[i];
        struct unit *to = launch_unit(launch, slice_of(from->name), from->file);
        ARRAY_EACH (instruction, from->instructions)
            ARRAY_PUSH(to->instructions, launch_buffer_translate(buffer, launch, *instruction));
        ARRAY_EACH (instruction, from->unfinished)
            ARRAY_PUSH(to->unfinished, launch_buffer_translate(buffer, launch, *instruction));
    }
    if (launch) {
        json_array_extend(launch->warnings, own->warnings);
        json_array_extend(launch->partial, own->partial);
        add_counters(launch, own->throughput);
        launch_merge_blocks(launch, own);
        launch->lacks_records |= own->lacks_records;
    }
    while (own->units.count)
        launch_remove_unit(own, &own->units.items[own->units.count - 1]);
    json_array_clear(own->warnings);
    json_array_clear(own->partial);
    json_object_clear(own->throughput);
    /* Operands seldom recur for long, and a small table stays in the cache. */
    intern_free(&own->operand_keys);
    launch_operands(own, &no_operands);
    buffer->operands.count = 0;
    intern_free(&own->blocks_seen);
    own->block_count = 0;
    own->lacks_records = false;
}
