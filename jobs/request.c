#include "jobs/request.h"

#include "common/environment.h"
#include "common/wording.h"
#include "jobs/values.h"

enum { TOP_LIMIT = 1000, COMMIT_LENGTH = 40 };

/* A string, a number, or an array of them, as texts. */
static int texts_of(struct strings *texts, const json_t *value, const char *key, struct error *error)
{
    json_auto_t *list = json_is_array(value) ? json_incref((json_t *)value) : json_pack("[O]", value);

    json_to_strings(texts, list);
    if (!texts->count || texts->count != json_array_size(list))
        return FAIL_INPUT(error, "'%s' takes a string, or a list of strings that is not empty", key);
    return 0;
}

static json_t *read_text(const json_t *value, const char *key, struct error *error)
{
    if (json_string_length(value))
        return json_incref((json_t *)value);
    error_set(error, ERROR_INPUT, "'%s' takes a string that is not empty", key);
    return NULL;
}

static json_t *read_commit(const json_t *value, const char *key, struct error *error)
{
    if (json_string_length(value) == COMMIT_LENGTH &&
        strspn(json_string_value(value), "0123456789abcdef") == COMMIT_LENGTH)
        return json_incref((json_t *)value);
    error_set(error, ERROR_INPUT, "'%s' takes a full commit hash", key);
    return NULL;
}

static json_t *read_texts(const json_t *value, const char *key, struct error *error)
{
    AUTO_STRINGS texts = {0};
    json_t *unique = json_array();

    if (texts_of(&texts, value, key, error) < 0) {
        json_decref(unique);
        return NULL;
    }
    ARRAY_EACH (text, texts)
        json_push_unique(unique, JSON(*text));
    return unique;
}

static json_t *read_matrix(const json_t *value, const char *key, struct error *error)
{
    AUTO_STRINGS texts = {0};

    return texts_of(&texts, value, key, error) < 0
               ? NULL
               : values_parse(&texts, same(key, "soc") ? value_soc : value_shape, error);
}

static json_t *read_cores(const json_t *value, const char *key, struct error *error)
{
    AUTO_STRINGS texts = {0};

    if (texts_of(&texts, value, key, error) < 0)
        return NULL;
    AUTO_FREE char *joined = strings_join(&texts, ",");
    return value_cores(joined, error);
}

static json_t *read_parameters(const json_t *value, const char *key, struct error *error)
{
    json_auto_t *parameters = json_object();
    const char *name;
    json_t *values;

    if (!json_is_object(value)) {
        error_set(error, ERROR_INPUT, "'%s' takes an object of names and values", key);
        return NULL;
    }
    json_object_foreach ((json_t *)value, name, values) {
        if (!environment_name_is_valid(name)) {
            error_set(error, ERROR_INPUT, "'%s' cannot name a parameter; use letters, digits and '_'", name);
            return NULL;
        }
        if (json_object_set_new(parameters, name, read_texts(values, name, error)) < 0)
            return NULL;
    }
    return TAKE(parameters);
}

static json_t *read_language(const json_t *value, const char *key, struct error *error)
{
    enum language language;

    if (language_parse(&language, json_string_value(value)))
        return json_incref((json_t *)value);
    error_set(error, ERROR_INPUT, "'%s' takes en or zh", key);
    return NULL;
}

static json_t *read_top(const json_t *value, const char *key, struct error *error)
{
    if (json_integer_value(value) >= 1 && json_integer_value(value) <= TOP_LIMIT)
        return json_incref((json_t *)value);
    error_set(error, ERROR_INPUT, "'%s' takes a number from 1 to %d", key, TOP_LIMIT);
    return NULL;
}

static const struct {
    const char *key;
    json_t *(*read)(const json_t *value, const char *key, struct error *error);
} readers[] = {
    {"project", read_text},       {"repo", read_text},
    {"rev", read_text},           {"commit", read_commit},
    {"baseline", read_text},      {"baseline_commit", read_commit},
    {"case", read_texts},         {"soc", read_matrix},
    {"shape", read_matrix},       {"cores", read_cores},
    {"params", read_parameters},  {"manifest", read_text},
    {"manifest_name", read_text}, {"toolchain", read_text},
    {"lang", read_language},      {"top", read_top},
};

static int check_source(const json_t *request, struct error *error)
{
    bool uploaded = json_get(request, "repo") != NULL;

    if (uploaded == (json_get(request, "project") != NULL))
        return FAIL_INPUT(error,
                          "a job needs exactly one source: a repository (--repo) or a project (--project)");
    if (uploaded && (!json_get(request, "commit") ||
                     !json_get(request, "baseline") != !json_get(request, "baseline_commit")))
        return FAIL_INPUT(error, "with 'repo', the client resolves the revisions: give 'commit', and "
                                 "'baseline_commit' with 'baseline'");
    return 0;
}

json_t *request_normalise(const json_t *request, struct error *error)
{
    json_auto_t *normal = json_object();
    const char *key;
    json_t *value;

    json_object_foreach ((json_t *)request, key, value) {
        size_t i = 0;

        while (i < COUNT_OF(readers) && !same(readers[i].key, key))
            i++;
        if (i == COUNT_OF(readers)) {
            error_set(error, ERROR_INPUT,
                      "this daemon does not know the job parameter '%s'; correct it, or upgrade msimd", key);
            return NULL;
        }
        if (!json_is_null(value) && json_object_set_new(normal, key, readers[i].read(value, key, error)) < 0)
            return NULL;
    }
    return check_source(normal, error) < 0 ? NULL : TAKE(normal);
}
