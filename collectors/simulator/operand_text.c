#include "collectors/simulator/operand_text.h"

#include "collectors/capture/registers.h"

/* The scalar sees UB and then its own stack at these addresses, and global memory above them. */
enum { SCALAR_UB = 0x80000, SCALAR_STACK = 0x100000, SCALAR_GLOBAL = 0x1000000 };

struct fields {
    struct registers registers;
    uint64_t immediate;
    bool has_immediate, adds_after;
    int half;
    int span_count; /* -1 for none. Over the limit if one could not be read */
    struct span spans[ACCESS_LIMIT];
};

/* Decimal, or hexadecimal with 0x. Returns the end of its digits, or NULL if it has none. */
static inline const char *read_digits(struct slice text, uint64_t *out)
{
    /* Each digit's value plus 1. */
    static const uint8_t digits[256] = {['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
                                        12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};
    bool hexadecimal = text.length > 2 && text.data[1] == 'x';
    const char *first = text.data + (hexadecimal ? 2 : 0);
    const char *end = text.data + text.length;
    const char *at = first;
    uint64_t number = 0;

    for (; hexadecimal && at < end && digits[(unsigned char)*at]; at++)
        number = number * 16 + digits[(unsigned char)*at] - 1;
    for (; !hexadecimal && at < end && (unsigned)(*at - '0') < 10; at++)
        number = number * 10 + (uint64_t)(*at - '0');
    *out = number;
    return at > first ? at : NULL;
}

static bool read_number(struct slice text, uint64_t *out)
{
    uint64_t number;

    if (!text.length || read_digits(text, &number) != text.data + text.length)
        return false;
    *out = number;
    return true;
}

/* Returns what comes before the character, and leaves in `text` what comes after it, which may be nothing. */
static struct slice cut_at(struct slice *text, char character)
{
    struct slice before = {text->data, 0};

    while (before.length < text->length && text->data[before.length] != character)
        before.length++;
    size_t used = before.length + (before.length < text->length);
    *text = (struct slice){text->data + used, text->length - used};
    return before;
}

static void set_register(struct registers *registers, char role, uint64_t value)
{
    int bit = role == 'D' ? HAS_XD : role == 'N' ? HAS_XN : role == 'M' ? HAS_XM : role == 'T' ? HAS_XT : 0;

    if (bit)
        *(bit == HAS_XD   ? &registers->xd
          : bit == HAS_XN ? &registers->xn
          : bit == HAS_XM ? &registers->xm
                          : &registers->xt) = value;
    registers->present |= bit;
}

static void read_register(struct registers *registers, char role, struct slice value)
{
    uint64_t number;

    if (value.length && value.data[0] == 'X')
        cut_at(&value, '=');
    if (read_number(value, &number))
        set_register(registers, role, number);
}

/* Most fields look like "XN:X5=0x20,". Reads such a one in a single pass, or returns false. */
static bool take_usual_register(struct registers *registers, struct slice *text)
{
    const char *end = text->data + text->length;
    const char *at = text->data;
    uint64_t number;

    if (text->length < sizeof("XN:X5=0") || at[0] != 'X' || at[1] < 'A' || at[2] != ':' || at[3] != 'X' ||
        at[4] < '0' || at[4] > '9')
        return false;
    at += 5 + (at[5] >= '0' && at[5] <= '9');
    if (*at++ != '=' || !(at = read_digits((struct slice){at, (size_t)(end - at)}, &number)) || at == end ||
        *at++ != ',')
        return false;
    set_register(registers, text->data[1], number);
    *text = (struct slice){at, (size_t)(end - at)};
    return true;
}

/* L0C comes with the width of its elements, as L0C32. */
static uint8_t space_named(struct slice name)
{
    enum space space = SPACE_GLOBAL;

    if (slice_is(name, "OUT"))
        return SPACE_GLOBAL;
    if (name.length > 3 && name.data[2] == 'C')
        name.length = 3;
    while (space < SPACE_COUNT && !slice_is(name, space_name(space)))
        space++;
    return space;
}

/* "F16", or a source's type and a result's, as in "F32_F16R" and "F16F32". FMIX is "F16F32". */
static void read_types(struct registers *registers, struct slice name, bool converts)
{
    unsigned widths[2] = {0};
    size_t count = 0;

    if (slice_is(name, "FMIX"))
        name = slice_of("F16F32");
    for (size_t at = 0; at < name.length && count < 2; at++) {
        char kind = name.data[at];
        unsigned bits = 0;

        while (at + 1 < name.length && bits < 100 && (unsigned)(name.data[at + 1] - '0') < 10)
            bits = 10 * bits + (unsigned)(name.data[++at] - '0');
        if (bits && (kind == 'E' || bits < 4 || bits > 64 || bits & (bits - 1)))
            return;
        if (bits)
            widths[count++] = bits;
    }
    /* A conversion that dequantises may fill half of each block. */
    if (converts && (count < 2 || slice_find(name, "DEQ")))
        return;
    registers->source_bits = (uint8_t)widths[0];
    registers->result_bits = (uint8_t)widths[count == 2];
}

static uint16_t special_named(struct slice name)
{
    static const char *const names[SPECIAL_COUNT] = {
        [SPECIAL_CONTROL] = "CTRL",
        [SPECIAL_FIX_MATRICES] = "ND_PARA",
        [SPECIAL_NZ_MATRICES] = "MTE2_NZ_PARA",
        [SPECIAL_FEATURE_MAP] = "FMATRIX",
        [SPECIAL_FEATURE_MAP_B] = "FMATRIX_B",
        [SPECIAL_3D_REPEATS] = "L3D_RPT",
        [SPECIAL_UB_LOAD_LOOPS] = "LOOP_SIZE_OUTTOUB",
        "LOOP1_STRIDE_OUTTOUB",
        "LOOP2_STRIDE_OUTTOUB",
        [SPECIAL_L1_LOAD_LOOPS] = "LOOP_SIZE_OUTTOL1",
        "LOOP1_STRIDE_OUTTOL1",
        "LOOP2_STRIDE_OUTTOL1",
        [SPECIAL_STORE_LOOPS] = "LOOP_SIZE_UBTOOUT",
        "LOOP1_STRIDE_UBTOOUT",
        "LOOP2_STRIDE_UBTOOUT",
    };

    for (int special = SPECIAL_CONTROL; special < SPECIAL_STRANGE_LOOP; special++)
        if (slice_is(name, names[special]))
            return (uint16_t)special;
    if (slice_is(name, "LOOP3_PARA"))
        return SPECIAL_FIX_MATRICES;
    return slice_find(name, "LOOP") && slice_find(name, "OUT") ? SPECIAL_STRANGE_LOOP : SPECIAL_OTHER;
}

/* The model writes "Reads:UB=0x200+64", and then its writes. */
static void read_span(struct fields *fields, struct slice value, bool writes)
{
    uint8_t space = space_named(cut_at(&value, '='));
    int at = fields->span_count < 0 ? 0 : fields->span_count;
    uint64_t start;
    uint64_t length;

    fields->span_count = ACCESS_LIMIT + 1;
    if (at < ACCESS_LIMIT && (writes || !at || !fields->spans[at - 1].writes) && space < SPACE_COUNT &&
        read_number(cut_at(&value, '+'), &start) && read_number(value, &length) && start >> 56 == 0 &&
        length >> 32 == 0) {
        fields->spans[at] = (struct span){(int64_t)start, (uint32_t)length, space, writes, true};
        fields->span_count = at + (length > 0);
    }
}

static void read_field(struct fields *fields, struct slice key, struct slice value)
{
    struct registers *registers = &fields->registers;

    if (key.length == 2 && key.data[0] == 'X')
        read_register(registers, key.data[1], value);
    else if (slice_is(key, "IMM"))
        fields->has_immediate = read_number(value, &fields->immediate);
    else if (slice_is(key, "dtype") || slice_is(key, "Dtype") || slice_is(key, "Conv_type"))
        read_types(registers, value, key.data[0] == 'C');
    else if (slice_is(key, "Src") || slice_is(key, "Dst"))
        *(key.data[0] == 'S' ? &registers->from : &registers->to) = space_named(value);
    else if (slice_is(key, "#POST"))
        fields->adds_after = !slice_is(value, "0");
    else if (slice_is(key, "Pos"))
        fields->half = slice_is(value, "0") ? 0 : slice_is(value, "1") ? 1 : -1;
    else if (slice_is(key, "SPR"))
        registers->special = special_named(value);
    else if (slice_is(key, "Reads") || slice_is(key, "Writes"))
        read_span(fields, value, key.data[0] == 'W');
}

static void read_fields(struct fields *fields, struct slice text)
{
    while (text.length) {
        if (take_usual_register(&fields->registers, &text))
            continue;
        const char *comma = memchr(text.data, ',', text.length);
        struct slice field = {text.data, comma ? (size_t)(comma - text.data) : text.length};
        size_t used = field.length + (comma != NULL);

        text = (struct slice){text.data + used, text.length - used};
        for (; field.length && *field.data == ' '; field.length--)
            field.data++;
        while (field.length && field.data[field.length - 1] == ' ')
            field.length--;
        struct slice key = cut_at(&field, ':');
        read_field(fields, key, field);
    }
}

/* MMAD alone has no commas, so a trace shows "dtype:F16F32XD:0x0XN:0x400XM:0x0XT:0x10010010id:7". */
static void read_joined_fields(struct fields *fields, struct slice text)
{
    size_t start = 0;

    for (size_t at = 1; at + 2 < text.length; at++) {
        const char *key = text.data + at;
        if (key[2] == ':' && (key[0] == 'X' || key[1] == 'd')) {
            read_fields(fields, (struct slice){text.data + start, at - start});
            start = at;
        }
    }
    read_fields(fields, (struct slice){text.data + start, text.length - start});
}

static uint64_t sign_extended(uint64_t value, int bits)
{
    return value >> (bits - 1) == 1 ? value - (1ULL << bits) : value;
}

/*
 * The offset is a register that counts elements, or an immediate that counts bytes. The stack is the scalar's
 * own, so an access to it has no span. That also keeps most loads and stores from needing a record each.
 */
static void resolve_scalar_access(struct fields *fields, const struct site *site)
{
    const struct registers *registers = &fields->registers;
    bool pair = site->name[2] == 'P';
    uint32_t element = registers->source_bits / 8;
    uint64_t offset =
        fields->has_immediate ? sign_extended(fields->immediate, pair ? 6 : 12) : registers->xm * element;
    uint64_t address = (registers->xn + (fields->adds_after ? 0 : offset)) & ((1ULL << 48) - 1);

    if (!element || !registers_have(registers, fields->has_immediate ? HAS_XN : HAS_XN | HAS_XM) ||
        address < SCALAR_UB || !strstr(site->name, "_XN"))
        return;
    fields->span_count = address < SCALAR_STACK || address >= SCALAR_GLOBAL;
    fields->spans[0] = (struct span){(int64_t)(address < SCALAR_STACK ? address - SCALAR_UB : address),
                                     element << pair, address < SCALAR_STACK ? SPACE_UB : SPACE_GLOBAL,
                                     site->name[0] == 'S', !fields->adds_after};
}

/* Values that are data, and no addresses, would make each execution's record a new one. */
static void drop_data(struct registers *registers, enum form form)
{
    if (form == FORM_FILL || (form == FORM_SPECIAL_WRITE && registers->special == SPECIAL_OTHER))
        registers->xn = 0;
    if (form == FORM_ONE_SOURCE || form == FORM_ONE_SOURCE_ADDED || form == FORM_SCALAR_COMPARISON)
        registers->xm = 0;
}

uint32_t operand_text_store(struct launch *launch, const struct site *site, struct slice text, int half,
                            struct operands operands)
{
    struct fields fields;

    memset(&fields, 0, offsetof(struct fields, spans));
    fields.registers.from = fields.registers.to = SPACE_COUNT;
    fields.half = half;
    fields.span_count = -1;
    (site->form == FORM_MMAD ? read_joined_fields : read_fields)(&fields, text);
    if (site->form == FORM_SCALAR_ACCESS && fields.span_count < 0)
        resolve_scalar_access(&fields, site);
    if (fields.span_count >= 0 && fields.span_count <= ACCESS_LIMIT) {
        operands.spans = fields.span_count;
        return launch_operands_with_tail(
            launch, &operands,
            (struct slice){(char *)fields.spans, (size_t)fields.span_count * sizeof(struct span)});
    }
    if (site->form < FORM_SPECIAL_WRITE)
        return launch_operands(launch, &operands);
    if (site->form == FORM_MASK_WRITE)
        fields.registers.special = fields.half < 0 ? SPECIAL_OTHER : SPECIAL_MASK_LOW + fields.half;
    drop_data(&fields.registers, site->form);
    return launch_operands_with_tail(launch, &operands, KEY_OF(fields.registers));
}
