/* Reading a trace by patterns gives the events, the errors and the positions that the scanner alone gives. */
#include "collectors/shared/trace_event.h"
#include "common/os/files.h"
#include "tests/unit/unit.h"

enum { TRACES = 1500, EVENTS = 60, LOOP = 4 };

struct transcript {
    struct text text;
    int64_t events, matched;
};

static int note_event(const struct trace_event *event, void *context,
                      __attribute__((unused)) struct error *error)
{
    struct transcript *transcript = context;

    text_addf(&transcript->text, "\n%lld", (long long)event->offset);
    for (enum trace_key key = 0; key < KEY_COUNT; key++) {
        const struct trace_field *field = &event->fields[key];

        if (field->text.data)
            text_addf(&transcript->text, " %d='%.*s'", key, (int)field->text.length, field->text.data);
        if (field->is_number)
            text_addf(&transcript->text, " %d=%a", key, field->number);
    }
    transcript->events++;
    transcript->matched += event->pattern > 0;
    return 0;
}

static int gather_nothing(__attribute__((unused)) void *context, __attribute__((unused)) bool keep,
                          __attribute__((unused)) struct error *error)
{
    return 0;
}

static void transcribe(struct transcript *transcript, const char *path, bool by_patterns)
{
    AUTO_ERROR error = {0};
    AUTO_INPUT input = {0};
    struct trace_summary summary = {0};
    void *const contexts[TRACE_CREW_LIMIT] = {transcript};
    const struct trace_crew crew = {note_event, contexts, gather_nothing};

    assert_int_equal(input_open(&input, path, &error), 0);
    int result = by_patterns ? trace_stream_together(&summary, &input, &crew, &error)
                             : trace_stream(&summary, &input, note_event, transcript, &error);
    text_addf(&transcript->text, "\n%d, cut %d, %s", result, summary.cut, result < 0 ? error.message : "");
}

/* Mostly one of the first few, which a tool would write. */
static const char *pick(uint64_t *seed, const char *const *choices, size_t usual, size_t all)
{
    return choices[random_below(seed, (int64_t)(random_below(seed, 12) ? usual : all))];
}

#define PICK(seed, usual, ...)                                                                               \
    pick(seed, (const char *const[]){__VA_ARGS__}, usual, COUNT_OF(((const char *const[]){__VA_ARGS__})))

static const char *random_time(uint64_t *seed)
{
    return PICK(seed, 5, "1.5", "1.55", "15", "0.0005405405536293983", "43.546485900878906", "1.5e3", "-1.5",
                "1", "0.00054054055362939834567", "123456789012345678901.5", "\"1.5\"", "null", " 1.5");
}

static const char *random_text(uint64_t *seed)
{
    return PICK(seed, 4, "\"\"", "\"XD:X1=0,\"", "\"XD:X1=0,XN:X2=0x20,\"", "\"XD:X1=1,\"", "\"XD:X1=0,\\n\"",
                "\"\\u0041\"", "\"XD:X1=0,\\\"\"", "7", "[]");
}

/* What an odd writer does to every event. A key may then stand twice, with values of two kinds. */
struct quirks {
    const char *member, *quote;
};

static void add_event(struct text *out, uint64_t *seed, int number, struct quirks quirks)
{
    text_addf(out, "%s{\"args\":{\"code\":\"a.cpp:%d\\nb.cpp:9\",\"detail\":%s",
              number ? PICK(seed, 1, ",", ",\n  ") : "", number % LOOP, random_text(seed));
    text_addf(out, "},\"dur\":%s,", random_time(seed));
    text_add(out,
             PICK(seed, 1, "", "\"id\":1,", "\"id\":\"1\",", "\"ts\":\"9\",", "\"ts\":9,", "\"other\":2,"));
    text_add(out, quirks.member);
    text_addf(out, "\"name\":%s,\"ph\":\"X\",", PICK(seed, 1, "\"ADD\"", "\"AD\\u0044\"", "\"ADDS\""));
    text_addf(out, "\"pid\":%s,", PICK(seed, 2, "\"core9.veccore0\"", "\"core10.veccore0\"", "20", "30"));
    text_addf(out, "\"tid\":%s,", PICK(seed, 1, "\"SCALAR\"", "\"VECTOR\"", "1", "12"));
    text_addf(out, "\"ts\":%s%s%s}", quirks.quote,
              *quirks.quote ? PICK(seed, 2, "1.5", "2.5") : random_time(seed), quirks.quote);
}

/* One trace in three is damaged, and one is cut. */
static char *random_trace(uint64_t *seed)
{
    static const char damage[] = "\"\\,:{}0.e- \t\x01";
    struct quirks quirks = {PICK(seed, 3, "", "", "\"ts\":9,", "\"ts\":\"9\",", "\"dur\":null,")};
    struct text text = {0};

    quirks.quote = PICK(seed, 3, "", "", "\"");
    text_add(&text, "[");
    for (int number = 0; number < EVENTS; number++)
        add_event(&text, seed, number, quirks);
    text_add(&text, "]");
    char *place = &text.data[text.length / 2 + (size_t)random_below(seed, (int64_t)text.length / 2)];
    int64_t fate = random_below(seed, 3);
    if (fate == 1)
        *place = damage[random_below(seed, sizeof(damage) - 1)];
    if (fate == 2)
        *place = '\0';
    return text_take(&text);
}

TEST(patterns_agree_with_the_scanner_on_sound_odd_and_damaged_events)
{
    AUTO_ERROR error = {0};
    AUTO(directory_discard) char *directory = directory_make_temporary(&error);
    AUTO_FREE char *path = path_join(directory, "trace.json");
    int64_t events = 0;
    int64_t matched = 0;
    uint64_t seed = 1;

    for (int i = 0; i < TRACES; i++) {
        AUTO_FREE char *trace = random_trace(&seed);
        struct transcript scanned = {0};
        struct transcript patterned = {0};

        assert_int_equal(file_write_through(path, slice_of(trace), &error), 0);
        transcribe(&scanned, path, false);
        transcribe(&patterned, path, true);
        assert_string_equal(patterned.text.data, scanned.text.data);
        assert_int_equal(scanned.matched, 0);
        events += patterned.events;
        matched += patterned.matched;
        text_free(&scanned.text);
        text_free(&patterned.text);
    }
    assert_in_range(matched, events / 4, events * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_agree_with_the_scanner_on_sound_odd_and_damaged_events),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
