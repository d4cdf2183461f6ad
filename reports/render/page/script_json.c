/*
 * Nearly all of a page's data is a timeline's records: megabytes of digits in a few strings. The JSON library
 * looks at each character of a string in turn, so those are copied as they are, and it writes all the rest.
 */
#include "reports/render/page/script_json.h"

enum { LONG_STRING = 256 };

static bool is_records(const json_t *value)
{
    size_t length = json_string_length(value);

    return length >= LONG_STRING && strspn(json_string_value(value), " -0123456789") == length;
}

static bool holds_records(const json_t *value)
{
    const char *key;
    json_t *member;

    json_object_foreach ((json_t *)value, key, member)
        if (holds_records(member))
            return true;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (holds_records(json_array_get(value, i)))
            return true;
    return is_records(value);
}

static void add_by_library(struct text *out, const json_t *value)
{
    AUTO_FREE char *line = json_to_line(value);

    for (const char *at = line, *next; *at != '\n'; at = next + (*next == '<')) {
        next = at + strcspn(at, "<\n");
        text_add_bytes(out, at, (size_t)(next - at));
        text_add(out, *next == '<' ? "\\u003c" : "");
    }
}

static void add_members(struct text *out, const json_t *object)
{
    const char *before = "{";
    const char *key;
    json_t *member;

    json_object_foreach ((json_t *)object, key, member) {
        json_auto_t *name = JSON(key);

        text_add(out, before);
        add_by_library(out, name);
        text_add(out, ":");
        script_json_add(out, member);
        before = ",";
    }
    text_add(out, "}");
}

void script_json_add(struct text *out, const json_t *value)
{
    if (!holds_records(value)) {
        add_by_library(out, value);
    } else if (json_is_object(value)) {
        add_members(out, value);
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            text_add(out, i ? "," : "[");
            script_json_add(out, json_array_get(value, i));
        }
        text_add(out, "]");
    } else {
        text_add(out, "\"");
        text_add_bytes(out, json_string_value(value), json_string_length(value));
        text_add(out, "\"");
    }
}
