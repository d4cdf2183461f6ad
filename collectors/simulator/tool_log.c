#include "collectors/simulator/tool_log.h"

#include <ctype.h>
#include <signal.h>

#include "collectors/console.h"
#include "common/wording.h"

/* The tool's own lines. `level` is NULL where any will do. */
static const struct sign {
    const char *level, *start, *code;
    enum outcome outcome;
} signs[] = {
    {NULL, "The timeout has reached", "log.timeout", OUTCOME_PARTIAL},
    {NULL, "Failed to load simulator so", "log.no-simulator", OUTCOME_ERROR},
    /* At ERROR level these two are about the symbolizer, which costs source lines only. */
    {"WARN", "Child process exited with return value", "log.program-failed", OUTCOME_BROKEN},
    {"WARN", "Child process killed by signal", "log.program-crashed", OUTCOME_BROKEN},
    {NULL, "Child process exited with status", "log.interrupted", OUTCOME_PARTIAL},
    {NULL, "Profiling running finished. May cause", "log.run-failed", OUTCOME_BROKEN},
    {NULL, "No profiling data matched --kernel-name", "log.no-match", OUTCOME_PARTIAL},
    {NULL, "Profiling results are empty", "log.empty", OUTCOME_PARTIAL},
    {NULL, "No profiling data dumped", "log.empty", OUTCOME_PARTIAL},
    {NULL, "Instr info list is empty", "log.nothing-paired", OUTCOME_PARTIAL},
    {NULL, "Profiling data parse failed", "log.parse-failed", OUTCOME_PARTIAL},
};

/* Text from the tool, the simulator or the program that names the reason for a failure. */
static const struct clue {
    const char *text, *code;
    enum outcome outcome;
} clues[] = {
    {"<CreateSocket> Socket", "log.no-sockets", OUTCOME_ERROR},
    {"<LocalProcess> connect server failed", "log.no-sockets", OUTCOME_ERROR},
    {TOOL_LOG_HANG_SIGN, "log.parser-hang", OUTCOME_ERROR},
    {"Too many open files", "log.open-files", OUTCOME_ERROR},
    {"No space left on device", "log.disk-full", OUTCOME_ERROR},
    {"std::__ios_failure", "log.device-build", OUTCOME_BROKEN},
};

enum { MESSAGE_BYTES = 500 };

struct reading {
    json_t *ending;
    bool ran, parsed;
};

/* Passes over "2026-01-31 08:00:00 ", which shipped releases put first. */
static const char *after_timestamp(const char *line)
{
    static const char shape[] = "0000-00-00 00:00:00 ";

    for (size_t i = 0; shape[i]; i++)
        if (shape[i] == '0' ? !isdigit((unsigned char)line[i]) : line[i] != shape[i])
            return line;
    return line + strlen(shape);
}

static int64_t first_number(const char *text)
{
    return strtoll(text + strcspn(text, "0123456789"), NULL, 10);
}

static void add_sign(json_t *ending, const struct sign *sign, const char *message)
{
    int64_t number = first_number(message + strlen(sign->start));
    bool crashed = same(sign->code, "log.program-crashed");
    bool numbered = crashed || same(sign->code, "log.program-failed");

    if (crashed && number == SIGKILL)
        ending_explain(ending, OUTCOME_ERROR, notice_new("log.program-killed", NULL));
    if (crashed && (number == SIGABRT || number == SIGSEGV) && !json_get(ending, "failure"))
        JSON_SET(ending, "crashed", json_true());
    ending_add(ending, sign->outcome,
               notice_new(sign->code, numbered ? OBJECT(FIELD("number", number)) : NULL));
}

static void read_message(struct reading *reading, const char *level, const char *message)
{
    const char *soc = strstr(message, "use simulator Ascend");
    const char *counts = starts_with(message, "Profiling kernels result is") ? strchr(message, ',') : NULL;

    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (starts_with(message, signs[i].start) && (!signs[i].level || same(level, signs[i].level)))
            add_sign(reading->ending, &signs[i], message);
    if (counts && first_number(counts) > 0)
        ending_add(reading->ending, OUTCOME_PARTIAL,
                   NOTICE("log.some-failed", FIELD("count", first_number(counts))));
    if (soc) {
        soc += strlen("use simulator ");
        JSON_SET(reading->ending, "soc", json_from_owned(xstrndup(soc, strcspn(soc, " ,."))));
    }
    if (same(level, "ERROR") && !json_get(reading->ending, "first_error"))
        JSON_SET(reading->ending, "first_error", message);
    reading->ran |= starts_with(message, "Profiling running finished. All task success");
    reading->parsed |= starts_with(message, "Profiling data parse finished");
}

/* The program's output may lack its last line break, so a level counts wherever it stands. */
static void read_line(void *context, const char *line)
{
    struct reading *reading = context;
    static const char *const levels[][2] = {{"[INFO] ", "INFO"}, {"[WARN] ", "WARN"}, {"[ERROR] ", "ERROR"}};

    for (const char *at = line; (at = strchr(at, '[')); at++) {
        for (size_t i = 0; i < COUNT_OF(levels); i++) {
            if (!starts_with(at, levels[i][0]))
                continue;
            const char *rest = at + strlen(levels[i][0]);
            AUTO_FREE char *message = xstrndup(after_timestamp(rest + strspn(rest, " ")), MESSAGE_BYTES);

            read_message(reading, levels[i][1], message);
        }
    }
    for (size_t i = 0; i < COUNT_OF(clues); i++)
        if (strstr(line, clues[i].text))
            ending_explain(reading->ending, clues[i].outcome, notice_new(clues[i].code, NULL));
}

int tool_log_read(json_t *ending, const char *path, struct error *error)
{
    struct reading reading = {.ending = ending};
    int more = console_read(path, read_line, &reading, error);

    JSON_SET(ending, "finished", (bool)(reading.ran && reading.parsed && ending_is_clean(ending)));
    return more;
}
