#include "collectors/capture/launch.h"

#include <assert.h>

#include "collectors/capture/registers.h"
#include "common/os/limits.h"

const struct operands no_operands = {-1, -1, -1, -1, -1, -1, -1, -1, -1};

void launch_init(struct launch *launch)
{
    *launch = (struct launch){
        .has_pcs = true,
        .has_sources = true,
        .has_waits = true,
        .has_ends = true,
        .resolution = 1,
        .dispatch_blocks = -1,
        .files = json_array(),
        .warnings = json_array(),
        .partial = json_array(),
        .throughput = json_object(),
        .embedded_sources = json_object(),
    };
    launch_operands(launch, &no_operands);
}

static void unit_free(struct unit *unit)
{
    free(unit->name);
    free(unit->file);
    free(unit->instructions.items);
    free(unit->marks.items);
    free(unit->misses.items);
    free(unit->unfinished.items);
}

void launch_free(struct launch *launch)
{
    ARRAY_EACH (unit, launch->units)
        unit_free(unit);
    free(launch->kernel);
    free(launch->units.items);
    free(launch->sites.items);
    free(launch->tool_rows.items);
    free(launch->needs.items);
    intern_free(&launch->site_keys);
    intern_free(&launch->operand_keys);
    intern_free(&launch->names);
    intern_free(&launch->blocks_seen);
    json_decref(launch->files);
    json_decref(launch->warnings);
    json_decref(launch->partial);
    json_decref(launch->throughput);
    json_decref(launch->totals);
    json_decref(launch->embedded_sources);
    text_free(&launch->scratch);
    *launch = (struct launch){0};
}

const char *unit_kind_name(enum unit_kind kind)
{
    return kind == UNIT_CUBE ? "cube" : kind == UNIT_VECTOR ? "vector" : "mixed";
}

/* Reads `word` and a short number at `at`. Returns what follows, or NULL. */
static const char *numbered(const char *at, const char *word, int *number)
{
    if (!at || !starts_with(at, word))
        return NULL;
    at += strlen(word);
    size_t digits = strspn(at, "0123456789");
    if (!digits || digits > 6)
        return NULL;
    *number = (int)strtol(at, NULL, 10);
    return at + digits;
}

bool unit_parse_name(struct unit *unit, struct slice name)
{
    static const char *const kinds[] = {
        [UNIT_CUBE] = ".cubecore", [UNIT_VECTOR] = ".veccore", [UNIT_MIXED] = ".mixcore"};
    AUTO_FREE char *text = slice_copy(name);
    const char *rest = numbered(text, "core", &unit->core);

    unit->kind = UNIT_MIXED;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (same(numbered(rest, kinds[kind], &unit->index), "")) {
            unit->kind = (enum unit_kind)kind;
            return true;
        }
    }
    return same(rest, "");
}

struct unit *launch_find_unit(const struct launch *launch, struct slice name)
{
    ARRAY_EACH (unit, launch->units)
        if (slice_is(name, unit->name))
            return unit;
    return NULL;
}

struct unit *launch_unit(struct launch *launch, struct slice name, const char *file)
{
    struct unit *unit = launch_find_unit(launch, name);

    if (unit)
        return unit;
    unit = ARRAY_PUSH(launch->units, (struct unit){.name = slice_copy(name), .file = xstrdup(file)});
    unit_parse_name(unit, name);
    return unit;
}

void launch_remove_unit(struct launch *launch, struct unit *unit)
{
    size_t following = launch->units.count - (size_t)(unit - launch->units.items) - 1;

    unit_free(unit);
    memmove(unit, unit + 1, following * sizeof(*unit));
    launch->units.count--;
}

const char *launch_name(struct launch *launch, struct slice text)
{
    AUTO_FREE char *valid = valid_utf8(text);

    return intern_get(&launch->names, intern_add(&launch->names, slice_of(valid)));
}

uint32_t launch_site(struct launch *launch, struct slice lane, struct slice name, uint64_t pc,
                     struct slice stack)
{
    struct text *key = &launch->scratch;

    lane = lane_usual_name(lane);
    const uint64_t header[] = {pc, lane.length << 32 | name.length};
    key->length = 0;
    text_add_bytes(key, header, sizeof(header));
    text_add_bytes(key, lane.data, lane.length);
    text_add_bytes(key, name.data, name.length);
    text_add_bytes(key, stack.data, stack.length);
    uint32_t number = intern_add(&launch->site_keys, (struct slice){key->data, key->length});
    if (number == launch->sites.count) {
        struct site site = {.pc = pc,
                            .name = launch_name(launch, name),
                            .lane_name = launch_name(launch, lane),
                            .stack = launch_name(launch, stack)};
        site_classify(&site);
        ARRAY_PUSH(launch->sites, site);
    }
    return number;
}

uint32_t launch_operands(struct launch *launch, const struct operands *operands)
{
    return intern_add(&launch->operand_keys, KEY_OF(*operands));
}

uint32_t launch_operands_with_tail(struct launch *launch, const struct operands *operands, struct slice tail)
{
    char key[sizeof(*operands) + ACCESS_LIMIT * sizeof(struct span)];

    assert(sizeof(*operands) + tail.length <= sizeof(key));
    memcpy(key, operands, sizeof(*operands));
    memcpy(key + sizeof(*operands), tail.data, tail.length);
    return intern_add(&launch->operand_keys, (struct slice){key, sizeof(*operands) + tail.length});
}

void launch_note_blocks(struct launch *launch, int64_t block, int64_t count)
{
    if (block >= 0)
        intern_add(&launch->blocks_seen, KEY_OF(block));
    launch->block_count = max64(launch->block_count, count);
}

void launch_merge_blocks(struct launch *launch, const struct launch *other)
{
    ARRAY_EACH (block, other->blocks_seen.keys)
        intern_add(&launch->blocks_seen, *block);
    launch_note_blocks(launch, -1, other->block_count);
}

bool launch_lacks_blocks(const struct launch *launch)
{
    return launch->blocks_seen.keys.count && (int64_t)launch->blocks_seen.keys.count < launch->block_count;
}

int launch_check_limits(const struct launch *launch, const char *path, struct error *error)
{
    int64_t count = 0;

    ARRAY_EACH (unit, launch->units)
        count += (int64_t)unit->instructions.count;
    if (count > limit_on_events())
        return FAIL_INPUT(error,
                          "%s has over the limit of %lld instructions; capture fewer cores with --core-id, "
                          "or raise MSIM_MAX_EVENTS",
                          path, (long long)limit_on_events());
    if (launch->units.count > UNIT_LIMIT || launch->sites.count > SITE_LIMIT)
        return FAIL_INPUT(
            error,
            "%s has over the limit of %d units or %d different instructions; is it one kernel's capture?",
            path, UNIT_LIMIT, SITE_LIMIT);
    return 0;
}

static bool ran_to_end(const struct launch *launch, const struct unit *unit, bool sorted)
{
    int64_t last_end_mark = -1;
    int64_t last_scalar = -1;

    for (size_t i = unit->instructions.count; i-- > 0 && !(sorted && last_end_mark >= 0);) {
        const struct instruction *instruction = &unit->instructions.items[i];
        const struct site *site = site_of(launch, instruction);

        if (site->ends_kernel)
            last_end_mark = max64(last_end_mark, instruction->end);
        else if (site->pipe == PIPE_SCALAR && site_is_work(site))
            last_scalar = max64(last_scalar, instruction->start);
    }
    /* A unit that runs several blocks has an END after each, so one END proves nothing about the last. */
    return last_end_mark >= 0 && last_scalar <= last_end_mark + launch->resolution;
}

bool unit_has_ended(const struct launch *launch, const struct unit *unit)
{
    return ran_to_end(launch, unit, true);
}

bool unsorted_unit_has_ended(const struct launch *launch, const struct unit *unit)
{
    return ran_to_end(launch, unit, false);
}
