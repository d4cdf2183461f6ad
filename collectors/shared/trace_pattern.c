#include "collectors/shared/trace_pattern.h"

/* A file that has more kinds of events than fit is still read, only more slowly. */
enum { BYTE_LIMIT = 8 << 20, HOLE_LIMIT = 7 };

/* Where a value stands in a pattern's text. */
struct hole {
    uint32_t start, end;
    uint8_t key; /* enum trace_key */
    bool is_number;
    double number;
};

struct holes {
    uint32_t count;
    struct hole items[HOLE_LIMIT]; /* in the order of the text */
};

struct trace_pattern {
    struct trace_pattern *next[2]; /* what followed it last, and before that */
    uint32_t length;
    struct holes holes;
    struct trace_event event; /* its fixed fields lie in `text` */
    char text[];              /* of its first event, and padded as an input is */
};

static bool varies(enum trace_key key, const struct trace_field *field)
{
    if (key == KEY_PID || key == KEY_TID)
        return field->is_number == (key == KEY_TID);
    return key == KEY_TS || key == KEY_DUR || key == KEY_ID || key == KEY_DETAIL || key == KEY_BYTES;
}

/* A decoded string is not part of the text, and a key that stands twice can leave a string and a number. */
static bool is_plain(const struct trace_scan *scan)
{
    for (unsigned left = scan->filled; left; left &= left - 1) {
        const struct trace_field *field = &scan->event.fields[__builtin_ctz(left)];

        if ((field->escaped && __builtin_ctz(left) != KEY_CODE) || (field->is_number && field->text.data))
            return false;
    }
    return true;
}

static void find_holes(struct holes *holes, const struct trace_scan *scan, struct slice text)
{
    for (unsigned left = scan->filled; left; left &= left - 1) {
        enum trace_key key = __builtin_ctz(left);
        const struct trace_field *field = &scan->event.fields[key];
        uint32_t start = (uint32_t)(scan->values[key].data - text.data);
        uint32_t at = holes->count;

        if (!varies(key, field))
            continue;
        for (holes->count++; at && holes->items[at - 1].start > start; at--)
            holes->items[at] = holes->items[at - 1];
        holes->items[at] = (struct hole){start, start + (uint32_t)scan->values[key].length, key,
                                         field->is_number, field->number};
    }
}

static void add_pattern(struct trace_patterns *patterns, const struct holes *holes,
                        const struct trace_event *event, struct slice text)
{
    struct trace_pattern *pattern = xcalloc(1, sizeof(*pattern) + text.length + INPUT_PADDING);

    *pattern = (struct trace_pattern){.length = (uint32_t)text.length, .holes = *holes, .event = *event};
    memcpy(pattern->text, text.data, text.length);
    for (struct trace_field *field = pattern->event.fields; field < pattern->event.fields + KEY_COUNT;
         field++)
        if (field->text.data)
            field->text.data = pattern->text + (field->text.data - text.data);
    ARRAY_PUSH(patterns->all, pattern);
    pattern->event.pattern = (uint32_t)patterns->all.count;
    patterns->bytes += sizeof(*pattern) + text.length;
}

/* Two texts with the same hashes would share a pattern, which one of them would then never match. */
static struct trace_pattern *pattern_for(struct trace_patterns *patterns, const struct trace_scan *scan,
                                         struct slice text)
{
    struct holes holes = {0};
    uint64_t hashes[HOLE_LIMIT + 1];

    find_holes(&holes, scan, text);
    for (size_t i = 0; i <= holes.count; i++) {
        size_t from = i ? holes.items[i - 1].end : 0;
        size_t to = i < holes.count ? holes.items[i].start : text.length;
        hashes[i] = slice_hash((struct slice){text.data + from, to - from});
    }
    struct slice key = {(const char *)hashes, (holes.count + 1) * sizeof(*hashes)};
    int64_t number = patterns->bytes + text.length < BYTE_LIMIT ? intern_add(&patterns->keys, key)
                                                                : intern_find(&patterns->keys, key);
    if (number == (int64_t)patterns->all.count)
        add_pattern(patterns, &holes, &scan->event, text);
    return number < 0 || !patterns->all.items ? NULL : patterns->all.items[number];
}

static void go_on_to(struct trace_patterns *patterns, struct trace_pattern *pattern)
{
    struct trace_pattern *last = patterns->last;

    if (last && pattern && last->next[0] != pattern) {
        last->next[1] = last->next[0];
        last->next[0] = pattern;
    }
    patterns->last = pattern;
}

void trace_patterns_learn(struct trace_patterns *patterns, const struct trace_scan *scan, struct slice text)
{
    go_on_to(patterns, is_plain(scan) ? pattern_for(patterns, scan, text) : NULL);
}

/* Returns its end, or NULL. A string with an escape ends early, and so fails the comparison after it. */
static const char *read_value(struct trace_field *field, const char *at, const char *end)
{
    if (field->is_number) {
        struct scanner scanner = {at, end};
        return scan_number(&scanner, &field->number) ? scanner.at : NULL;
    }
    field->text = (struct slice){at, (size_t)(json_next_special(at) - at)};
    return at + field->text.length;
}

static void restore(struct trace_pattern *pattern, const struct hole *hole)
{
    struct trace_field *field = &pattern->event.fields[hole->key];

    field->number = hole->number;
    if (!hole->is_number)
        field->text = (struct slice){pattern->text + hole->start, hole->end - hole->start};
    pattern->event.changed &= ~(1U << hole->key);
}

/*
 * Consumes the event if it has the pattern. The comparison runs on through a hole that holds what it held at
 * first, so only the values that have changed are read.
 */
static bool match(struct trace_pattern *pattern, struct input *input)
{
    const char *at = input->at;
    size_t from = 0; /* the place in the pattern's text that `at` stands for */
    size_t agreed = json_shared_length(at, pattern->text, pattern->length);

    for (const struct hole *hole = pattern->holes.items; hole < pattern->holes.items + pattern->holes.count;
         hole++) {
        if (agreed > hole->end) {
            if (pattern->event.changed >> hole->key & 1)
                restore(pattern, hole);
            continue;
        }
        pattern->event.changed |= 1U << hole->key;
        if (agreed < hole->start ||
            !(at = read_value(&pattern->event.fields[hole->key], at + (hole->start - from), input->end)))
            return false;
        from = hole->end;
        agreed = from + json_shared_length(at, pattern->text + from, pattern->length - from);
    }
    if (agreed < pattern->length)
        return false;
    input->at = at + (pattern->length - from);
    return true;
}

struct trace_event *trace_patterns_match(struct trace_patterns *patterns, struct input *input)
{
    for (size_t i = 0; patterns->last && i < COUNT_OF(patterns->last->next); i++) {
        struct trace_pattern *pattern = patterns->last->next[i];

        if (pattern && match(pattern, input)) {
            go_on_to(patterns, pattern);
            return &pattern->event;
        }
    }
    return NULL;
}

void trace_patterns_free(struct trace_patterns *patterns)
{
    ARRAY_EACH (pattern, patterns->all)
        free(*pattern);
    free(patterns->all.items);
    intern_free(&patterns->keys);
}
