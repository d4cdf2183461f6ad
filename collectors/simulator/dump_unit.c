#include "collectors/simulator/dump_unit.h"

#include "collectors/simulator/detail.h"
#include "collectors/simulator/dump_line.h"
#include "collectors/simulator/dump_misses.h"
#include "collectors/simulator/operand_text.h"
#include "common/formats/input.h"
#include "common/formats/wording.h"
#include "common/os/files.h"
#include "common/os/limits.h"

void dump_reader_free(struct dump_reader *reader)
{
    free(reader->starts.items);
    free(reader->ends.items);
    text_free(&reader->detail);
    text_free(&reader->lane);
    launch_buffer_free(&reader->buffer);
    error_clear(&reader->error);
    free(reader->final_name);
}

static void note_position(struct dump_reader *reader, struct slice detail)
{
    struct slice source = detail_field(detail, "SPR");

    if (reader->block < 0 && slice_is(source, "BLOCKID"))
        reader->block = detail_number(detail, "XD");
    if (reader->sub_block < 0 && slice_is(source, "SUBBLOCKID"))
        reader->sub_block = detail_number(detail, "XD");
}

static struct slice lane_of(struct dump_reader *reader, const struct dump_line *line)
{
    int64_t warp = line->id >= 0 ? detail_warp(dump_line_detail(line, &reader->detail)) : -1;

    if (warp >= 0) {
        reader->lane.length = 0;
        text_addf(&reader->lane, "WARP_%lld", (long long)warp);
        return slice_of(reader->lane.data);
    }
    if (line->pipe.length > 2 && memchr(line->name.data, 's', line->name.length) &&
        pipe_parse(line->pipe) == PIPE_COUNT &&
        (slice_find(line->name, "scalar_ld") || slice_find(line->name, "scalar_st")))
        return slice_of("SCALAR");
    return line->pipe;
}

static struct dump_record described(struct dump_reader *reader, const struct dump_line *line,
                                    struct dump_record record)
{
    struct launch *launch = &reader->buffer.launch;

    record.site = launch_buffer_site(&reader->buffer, lane_of(reader, line), line->name, line->pc,
                                     (struct scanned){slice_of("")});
    const struct site *site = &launch->sites.items[record.site];
    if (!site_has_detail(site)) {
        int half = site->form == FORM_MASK_WRITE ? dump_line_mask_half(line) : -1;
        if (site->form != FORM_NONE)
            record.operands = operand_text_store(launch, site, line->operands, half, no_operands);
        return record;
    }
    struct slice detail = dump_line_detail(line, &reader->detail);
    struct instruction instruction = detail_instruction(launch, record.site, detail, -1);
    if (site_of(launch, &instruction)->reads_special)
        note_position(reader, detail);
    record.site = instruction.site;
    record.operands = instruction.operands;
    return record;
}

/*
 * A kernel opens user mark d by writing 0x8000000d to a loop or condition register, and closes it with
 * 0xc000000d.
 */
static void note_mark(struct dump_reader *reader, const struct dump_line *line)
{
    int64_t value = detail_number(dump_line_detail(line, &reader->detail), "XN");
    int64_t *opened = &reader->mark_opened[value & 0xf];

    if ((value & ~0xf) == 0x80000000) {
        reader->broken_marks += *opened >= 0;
        *opened = line->cycle;
    } else if ((value & ~0xf) == 0xc0000000) {
        AUTO_FREE char *name = xasprintf("Mark 0x%x", (unsigned)(value & 0xf));
        uint32_t site =
            launch_site(&reader->buffer.launch, slice_of("USERMARK"), slice_of(name), 0, slice_of(""));

        if (*opened >= 0 && *opened <= line->cycle)
            ARRAY_PUSH(reader->unit->instructions, (struct instruction){*opened, line->cycle, site, 0});
        else
            reader->broken_marks++;
        *opened = -1;
    }
}

/* The number after `word`, in any case and with or without a colon, or -1. */
static int64_t number_after(const char *text, const char *word)
{
    const char *found = strcasestr(text, word);

    return found ? strtoll(found + strlen(word) + (found[strlen(word)] == ':'), NULL, 10) : -1;
}

/* A block ends with a line of '+' signs that holds "blkID 3 of blkdim 20", or "blkID: 3, blkDim: 20". */
static void note_summary(struct dump_reader *reader, struct slice line)
{
    AUTO_FREE char *text = slice_copy(line);

    launch_note_blocks(&reader->buffer.launch, number_after(text, "blkID"), number_after(text, "blkdim"));
    reader->closed = true;
}

/* Few lines have a 'C' among their operands, which is quicker to rule out than either word. */
static bool writes_mark_register(const struct dump_line *line)
{
    return memchr(line->operands.data, 'C', line->operands.length) &&
           (slice_find(line->operands, "LPCNT") || slice_find(line->operands, "SPR:COND,"));
}

static bool is_blank(struct slice text)
{
    return strspn(text.data, " \t") >= text.length;
}

/* A line that names a PC was meant to be an instruction. */
static void note_unreadable(struct dump_reader *reader, struct slice text)
{
    if (is_blank(text) || slice_find(text, "poped from IQ"))
        return;
    reader->unreadable++;
    reader->buffer.launch.lacks_records |= slice_find(text, "PC:") != NULL;
}

static void add_line(struct dump_reader *reader, struct slice text, bool is_start)
{
    struct dump_line line;

    if (!dump_line_parse(&line, text)) {
        if (slice_find(text, "++++"))
            note_summary(reader, text);
        else
            note_unreadable(reader, text);
        return;
    }

    struct dump_record record = {line.id >= 0 ? (uint64_t)line.id : line.pc, line.cycle, NO_SITE};
    reader->closed = false;
    reader->by_id |= line.id >= 0;
    if (writes_mark_register(&line)) {
        if (!is_start)
            note_mark(reader, &line);
    } else if (!is_start) {
        bool barrier = slice_is(line.name, "BAR") || slice_is(line.name, "DSB");
        ARRAY_PUSH(reader->ends, barrier ? described(reader, &line, record) : record);
    } else if (!memchr(line.name.data, 'Q', (size_t)(text.data + text.length - line.name.data)) ||
               !slice_find(text, "poped from IQ")) {
        ARRAY_PUSH(reader->starts, described(reader, &line, record));
    }
}

static int read_part(struct dump_reader *reader, const char *name, bool is_start, struct error *error)
{
    AUTO_FREE char *path = path_join(reader->folder->path, name);
    AUTO_FREE char *label = path_join(reader->folder->label, name);
    AUTO_INPUT input = {0};
    struct slice line;
    bool ended = true;
    bool cut = false;
    int64_t limit = limit_on_events();
    int more;

    if (input_open(&input, path, error) < 0)
        return -1;
    while ((more = input_line(&input, &line, &ended, error)) > 0) {
        /* A last line without its line break is whole only if it is the one that closes a dump. */
        cut = !ended && !slice_find(line, "++++") && !slice_find(line, ") END");
        if (!cut)
            add_line(reader, line, is_start);
        if ((int64_t)reader->starts.count > limit || (int64_t)reader->ends.count > limit)
            return FAIL_INPUT(
                error, "%s has over the limit of %lld instructions; raise MSIM_MAX_EVENTS if it is sound",
                path, (long long)limit);
    }
    if (cut || input.cut)
        JSON_PUSH(reader->buffer.launch.partial, NOTICE("partial.cut-file", FIELD("file", label)));
    return more;
}

static int64_t first_cycle(const struct dump_folder *folder, const char *name)
{
    AUTO_FREE char *path = path_join(folder->path, name);
    AUTO_ERROR ignored = {0};
    AUTO_INPUT input = {0};
    struct dump_line parsed;
    struct slice line;

    if (input_open(&input, path, &ignored) == 0)
        while (input_line(&input, &line, NULL, &ignored) > 0)
            if (dump_line_parse(&parsed, line))
                return parsed.cycle;
    return INT64_MAX;
}

struct part {
    const char *name;
    int64_t first_cycle;
};

static int by_first_cycle(const void *a, const void *b)
{
    return ORDER(((const struct part *)a)->first_cycle, ((const struct part *)b)->first_cycle);
}

/* Reads a log's parts in order of time, since rotation gives the oldest part the highest number. */
static int read_log(struct dump_reader *reader, bool is_start, struct error *error)
{
    AUTO_FREE ARRAY(struct part) parts = {0};

    ARRAY_EACH (name, *reader->files)
        if ((strstr(*name, "instr_popped_log.") != NULL) == is_start)
            ARRAY_PUSH(parts, (struct part){*name, 0});
    for (size_t i = 0; parts.count > 1 && i < parts.count; i++)
        parts.items[i].first_cycle = first_cycle(reader->folder, parts.items[i].name);
    ARRAY_SORT(parts, by_first_cycle);
    ARRAY_EACH (part, parts)
        if (read_part(reader, part->name, is_start, error) < 0)
            return -1;
    if (!parts.count)
        JSON_PUSH(reader->buffer.launch.partial,
                  NOTICE("partial.half-dump", FIELD("unit", reader->name),
                         FIELD("log", is_start ? "instr_popped_log" : "instr_log")));
    return 0;
}

/*
 * A2 and A3 results carry the block's number rather than the physical core's. NULL keeps the physical name.
 */
static char *logical_name(const struct dump_reader *reader)
{
    enum unit_kind kind = reader->unit->kind;

    if (reader->by_id || reader->block < 0 || reader->block > 999999)
        return NULL;
    if (kind == UNIT_CUBE)
        return xasprintf("core%d.cubecore0", (int)reader->block);
    if (kind == UNIT_VECTOR && reader->sub_block >= 0 && reader->sub_block < 10)
        return xasprintf("core%d.veccore%d", (int)reader->block, (int)reader->sub_block);
    return NULL;
}

static void report_leftovers(struct dump_reader *reader, struct dump_leftovers leftovers)
{
    struct launch *launch = &reader->buffer.launch;
    const char *file = reader->unit->file;
    int64_t unpaired = leftovers.starts + leftovers.ends + 2 * leftovers.backwards;

    for (size_t i = 0; i < MARK_COUNT; i++)
        reader->broken_marks += reader->mark_opened[i] >= 0;
    /* On A5 the scalar passes its END while the other pipes still work, so END alone proves too little. */
    bool in_flight = leftovers.starts && (!unsorted_unit_has_ended(launch, reader->unit) ||
                                          (reader->by_id && leftovers.working && !reader->closed));
    launch->lacks_records |= unpaired > (in_flight ? leftovers.starts : 0);
    if (in_flight)
        JSON_PUSH(launch->partial,
                  NOTICE("partial.in-flight", FIELD("file", file), FIELD("count", leftovers.starts)));
    if (unpaired)
        JSON_PUSH(launch->warnings, NOTICE("dump.unpaired", FIELD("file", file), FIELD("count", unpaired)));
    if (reader->unreadable)
        JSON_PUSH(launch->warnings,
                  NOTICE("dump.unreadable", FIELD("file", file), FIELD("count", reader->unreadable)));
    if (reader->broken_marks)
        JSON_PUSH(launch->warnings,
                  NOTICE("dump.broken-marks", FIELD("file", file), FIELD("count", reader->broken_marks)));
}

/* Reads a unit under its physical name. */
void dump_read_unit(struct dump_reader *reader)
{
    AUTO_FREE char *stem = path_join(reader->folder->label, reader->name);
    AUTO_FREE char *label = xasprintf("%s.instr_*log.dump", stem);

    launch_buffer_init(&reader->buffer);
    reader->unit = launch_unit(&reader->buffer.launch, slice_of(reader->name), label);
    memset(reader->mark_opened, -1, sizeof(reader->mark_opened));
    if (read_log(reader, true, &reader->error) < 0 || read_log(reader, false, &reader->error) < 0)
        return;
    report_leftovers(reader, dump_pair(&reader->buffer.launch, reader->unit, &reader->starts, &reader->ends,
                                       reader->by_id));
    /* An idle unit must stay empty, or it would claim its name. */
    if (reader->unit->instructions.count)
        dump_misses_read(&reader->buffer.launch, reader->unit, reader->folder->path, &reader->error);
    reader->final_name = logical_name(reader);
    free(TAKE(reader->starts.items));
    free(TAKE(reader->ends.items));
}

char *dump_unit_of(const char *file_name)
{
    const char *log = strstr(file_name, "instr_popped_log.");
    struct unit probe;

    if (!log)
        log = strstr(file_name, "instr_log.");
    if (!log || log == file_name || !strstr(log, ".dump"))
        return NULL;
    struct slice name = {file_name, (size_t)(log - file_name) - 1};
    return unit_parse_name(&probe, name) ? slice_copy(name) : NULL;
}
