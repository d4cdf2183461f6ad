#include "common/formats/json_scan.h"

#include <ctype.h>
#include <endian.h>
#include <math.h>

enum { DEPTH_LIMIT = 64 };

void scan_stop(struct scanner *scanner, const char *problem)
{
    if (scan_ok(scanner) && scanner->at >= scanner->end) {
        scanner->starved = true;
    } else if (scan_ok(scanner)) {
        scanner->problem = problem;
        scanner->fault_at = scanner->at;
    }
    scanner->at = scanner->end;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool skip_escape(struct scanner *scanner)
{
    char kind = *++scanner->at;

    if (kind != 'n' && (!kind || !strchr("\"\\/bfrtu", kind)))
        return scan_fail(scanner, "an unknown escape in a string");
    scanner->at++;
    for (int i = 0; kind == 'u' && i < 4; i++, scanner->at++)
        if (!isxdigit((unsigned char)*scanner->at))
            return scan_fail(scanner, "a broken \\u escape");
    return true;
}

bool scan_string_rest(struct scanner *scanner, const char *start, struct scanned *out)
{
    for (; *scanner->at == '\\'; scanner->at = json_next_special(scanner->at))
        if (!skip_escape(scanner))
            return false;
    if (*scanner->at != '"')
        return scan_fail(scanner, "a control character in a string");
    *out = (struct scanned){{start, (size_t)(scanner->at++ - start)}, true};
    return true;
}

struct decimal {
    uint64_t digits;
    int exponent;
};

/* Appends the digits that lead the eight characters at `at`, and returns their count. Times have up to 17. */
static inline int add_digits(uint64_t *digits, const char *at)
{
    static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    const uint64_t ones = 0x0101010101010101ULL;
    uint64_t word;

    memcpy(&word, at, sizeof(word));
    word = le64toh(word) ^ ones * '0';
    uint64_t others = (word | (word + ones * 6)) & ones * 0xf0;
    int count = others ? __builtin_ctzll(others) / 8 : 8;
    if (!count)
        return 0;
    word <<= 8 * (8 - count);
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffULL;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffULL;
    *digits = *digits * scales[count] + ((word * 10000 + (word >> 32)) & 0xffffffff);
    return count;
}

static bool read_digits(struct scanner *scanner, struct decimal *decimal, bool fraction)
{
    /* One more digit could overflow from here on. */
    const uint64_t full = 1000000000000000000;
    const char *at = scanner->at;
    uint64_t digits = decimal->digits;

    if (!is_digit(*at))
        return scan_fail(scanner, "a number was expected");
    for (; is_digit(*at) && digits < full; at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    decimal->digits = digits;
    decimal->exponent -= fraction ? (int)(at - scanner->at) : 0;
    for (; is_digit(*at); at++)
        decimal->exponent += !fraction;
    scanner->at = at;
    return true;
}

static bool read_exponent(struct scanner *scanner, struct decimal *decimal)
{
    struct decimal power = {0};
    bool negative = *++scanner->at == '-';

    scanner->at += negative || *scanner->at == '+';
    if (!read_digits(scanner, &power, false))
        return false;
    int size = power.digits > 9999 ? 9999 : (int)power.digits;
    decimal->exponent += negative ? -size : size;
    return true;
}

/* Within two units in the last place, which is far finer than the 32-bit floats that traces hold. */
static inline double value_of(struct decimal decimal)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

    if (decimal.exponent <= 0 && -decimal.exponent < (int)COUNT_OF(powers))
        return (double)decimal.digits / powers[-decimal.exponent];
    return decimal.digits ? (double)decimal.digits * pow(10, decimal.exponent) : 0;
}

/* Times look like 43.546485900878906. Reads such a number quickly, or leaves it and returns false. */
static inline bool read_usual_number(struct scanner *scanner, double *out)
{
    enum { MOST_DIGITS = 19 };
    const char *at = scanner->at;
    uint64_t digits = 0;

    for (; is_digit(*at); at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    const char *point = at++;
    if (*point != '.' || point == scanner->at || (*scanner->at == '0' && point > scanner->at + 1))
        return false;
    at += add_digits(&digits, at);
    at += add_digits(&digits, at);
    for (; is_digit(*at); at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    if (at == point + 1 || at - scanner->at - 1 - (*scanner->at == '0') > MOST_DIGITS ||
        (*at | 0x20) == 'e' || at == scanner->end)
        return false;
    *out = value_of((struct decimal){digits, (int)(point + 1 - at)});
    scanner->at = at;
    return true;
}

__attribute__((noinline)) static bool read_any_number(struct scanner *scanner, double *out)
{
    struct decimal decimal = {0};
    bool negative = scan_accept(scanner, '-');

    if (!scan_ok(scanner))
        return false;
    if (scanner->at[0] == '0' && is_digit(scanner->at[1]))
        return scan_fail(scanner, "a number with a leading zero");
    if (!read_digits(scanner, &decimal, false))
        return false;
    if (*scanner->at == '.') {
        scanner->at++;
        if (!read_digits(scanner, &decimal, true))
            return false;
    }
    if ((*scanner->at == 'e' || *scanner->at == 'E') && !read_exponent(scanner, &decimal))
        return false;
    if (scanner->at == scanner->end && !scanner->last)
        return scan_fail(scanner, NULL);
    *out = negative ? -value_of(decimal) : value_of(decimal);
    return true;
}

bool scan_number(struct scanner *scanner, double *out)
{
    return read_usual_number(scanner, out) || read_any_number(scanner, out);
}

static bool skip_literal(struct scanner *scanner, const char *literal)
{
    for (; *literal; literal++, scanner->at++)
        if (*scanner->at != *literal)
            return scan_fail(scanner, "a value was expected");
    return true;
}

static bool skip_value(struct scanner *scanner, int depth)
{
    struct scanned string;
    double number;
    bool first = true;
    char next = scan_peek(scanner);

    if (depth > DEPTH_LIMIT)
        return scan_fail(scanner, "values nest deeper than the limit of 64");
    if (next == '"')
        return scan_string(scanner, &string);
    if (next == 't' || next == 'f' || next == 'n')
        return skip_literal(scanner, next == 't' ? "true" : next == 'f' ? "false" : "null");
    if (next != '{' && next != '[')
        return scan_number(scanner, &number);
    scanner->at++;
    while (next == '{' ? scan_member(scanner, &string, &first) : scan_element(scanner, &first))
        skip_value(scanner, depth + 1);
    return scan_ok(scanner);
}

bool scan_skip(struct scanner *scanner)
{
    return skip_value(scanner, 0);
}

static uint32_t hex4(const char *digits)
{
    const char copy[] = {digits[0], digits[1], digits[2], digits[3], '\0'};

    return (uint32_t)strtoul(copy, NULL, 16);
}

static void add_code_point(struct text *out, uint32_t point)
{
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    unsigned char bytes[4];

    for (size_t i = length - 1; i > 0; i--, point >>= 6)
        bytes[i] = 0x80 | (point & 0x3f);
    bytes[0] = (unsigned char)(leads[length] | point);
    text_add_bytes(out, bytes, length);
}

/* Decodes the \u escape at `at`, with its second half if it is a pair. Returns what follows. */
static const char *add_unicode(struct text *out, const char *at, const char *end)
{
    uint32_t point = hex4(at + 2);

    at += 6;
    if ((point & 0xfc00) == 0xd800 && end - at >= 6 && starts_with(at, "\\u") &&
        (hex4(at + 2) & 0xfc00) == 0xdc00) {
        point = 0x10000 + ((point & 0x3ff) << 10 | (hex4(at + 2) & 0x3ff));
        at += 6;
    }
    add_code_point(out, point == 0 || (point & ~0x7ffU) == 0xd800 ? 0xfffd : point);
    return at;
}

struct slice scanned_decode(struct slice raw, struct text *storage)
{
    static const char letters[] = "bfnrt";

    const char *at = raw.data;
    const char *end = at + raw.length;

    storage->length = 0;
    for (const char *escape; (escape = memchr(at, '\\', (size_t)(end - at)));) {
        const char *letter = strchr(letters, escape[1]);

        text_add_bytes(storage, at, (size_t)(escape - at));
        at = escape + 2;
        if (escape[1] == 'u')
            at = add_unicode(storage, escape, end);
        else
            text_add_bytes(storage, letter ? &"\b\f\n\r\t"[letter - letters] : &escape[1], 1);
    }
    text_add_bytes(storage, at, (size_t)(end - at));
    return (struct slice){storage->data, storage->length};
}

enum scan_result scan_item(struct input *input, void (*parse)(struct scanner *, void *), void *context,
                           struct error *error)
{
    for (;;) {
        struct scanner scanner = {.at = input->at, .end = input->end, .last = input->exhausted};

        parse(&scanner, context);
        if (scanner.problem) {
            error_set(error, ERROR_INPUT, "%s: damaged JSON at byte %lld: %s; copy or export the file again",
                      input->path, (long long)input_offset(input, scanner.fault_at), scanner.problem);
            return SCAN_FAILED;
        }
        if (!scanner.starved) {
            input->at = scanner.at;
            return SCAN_DONE;
        }
        if (input->exhausted)
            return SCAN_CUT;
        if (input_refill(input, error) < 0)
            return SCAN_FAILED;
    }
}
