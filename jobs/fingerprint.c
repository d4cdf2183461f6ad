#include "jobs/fingerprint.h"

#include "collectors/backend.h"
#include "collectors/soc.h"
#include "common/files.h"
#include "common/hash.h"
#include "common/version.h"

/* A larger file is known by its size and its two ends, where a program has its build id. */
enum { WHOLE_FILE_BYTES = 4 << 20, END_BYTES = 256 << 10 };

/* Beneath a CANN home. */
static const char *const identifying[] = {
    "version.cfg",
    "version.info",
    "compiler/version.info",
    "toolkit/version.info",
    "x86_64-linux/ascend_toolkit_install.info",
    "aarch64-linux/ascend_toolkit_install.info",
    "bin/msprof",
    "bin/msopprof",
    "tools/profiler/bin/msprof",
    "toolkit/tools/profiler/bin/msprof",
    "tools/msopprof/bin/msopprof",
    "tools/msopt/bin/msopprof",
    "bin/bisheng",
    "compiler/ccec_compiler/bin/bisheng",
};

static void add_text(struct sha256 *sum, const char *text)
{
    sha256_add(sum, text ? text : "", text ? strlen(text) + 1 : 1);
}

static void add_file(struct sha256 *sum, const char *path)
{
    int64_t size = path ? file_size(path) : -1;
    AUTO_ERROR ignored = {0};
    AUTO_TEXT bytes = {0};

    text_addf(&bytes, "%lld:", (long long)size);
    if (size > 0)
        file_read_part(&bytes, path, 0, size > WHOLE_FILE_BYTES ? END_BYTES : WHOLE_FILE_BYTES, &ignored);
    if (size > WHOLE_FILE_BYTES)
        file_read_part(&bytes, path, size - END_BYTES, END_BYTES, &ignored);
    sha256_add(sum, bytes.data, bytes.length);
}

/* Follows links, of which a CANN home is largely made. */
static void add_tree(struct sha256 *sum, const char *path, int depth)
{
    enum { DEPTH_LIMIT = 12 };
    AUTO_ERROR ignored = {0};
    AUTO_STRINGS names = {0};

    if (!is_directory(path))
        add_file(sum, path);
    else if (depth < DEPTH_LIMIT)
        directory_list(&names, path, &ignored);
    ARRAY_EACH (name, names) {
        AUTO_FREE char *child = path_join(path, *name);
        if (same(*name, ".git"))
            continue;
        add_text(sum, *name);
        add_tree(sum, child, depth + 1);
    }
}

static void add_beneath(struct sha256 *sum, const char *directory, const char *name)
{
    AUTO_FREE char *path = path_join(directory, name);

    add_tree(sum, path, 0);
}

static char *msprof_on_path(const json_t *toolchain)
{
    AUTO_STRINGS directories = {0};

    json_to_strings(&directories, json_get(toolchain, "path"));
    strings_split(&directories, "/usr/local/bin:/usr/bin", ":");
    AUTO_FREE char *list = strings_join(&directories, ":");
    return path_search("msprof", list);
}

char *toolchain_script(const char *home)
{
    /* The script one level up belongs to whichever release is "latest", so it serves only that one. */
    const char *const candidates[] = {"set_env.sh", same(path_base(home), "latest") ? "../set_env.sh" : "",
                                      "bin/setenv.bash"};

    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        AUTO_FREE char *joined = path_join(home, candidates[i]);
        AUTO_FREE char *path = path_normal(joined);
        if (is_file(path))
            return TAKE(path);
    }
    return NULL;
}

static void add_cann(struct sha256 *sum, const json_t *toolchain, const char *home, const char *soc)
{
    AUTO_FREE char *script = toolchain_script(home);
    AUTO_FREE char *msprof = msprof_on_path(toolchain);
    AUTO_FREE char *simulators = path_join(home, "tools/simulator");
    AUTO_FREE char *architecture = xstrdup(soc_architecture(soc));

    add_file(sum, script);
    add_file(sum, msprof);
    for (size_t i = 0; i < COUNT_OF(identifying); i++)
        add_beneath(sum, home, identifying[i]);
    add_beneath(sum, simulators, soc);
    add_beneath(sum, simulators, "common");
    if (strchr(architecture, '-')) {
        *strchr(architecture, '-') = '_';
        add_beneath(sum, simulators, architecture);
    }
}

static void add_variable(struct sha256 *sum, const char *name, const char *value)
{
    add_text(sum, name);
    add_text(sum, value);
    if (value && same(name, "CAMODEL_CONFIG_PATH"))
        add_tree(sum, value, 0);
}

char *toolchain_fingerprint(const json_t *toolchain, const json_t *spec)
{
    const char *backend = json_get_text(spec, "backend");
    const char *home = json_get_text(toolchain, "home");
    struct sha256 *sum = sha256_begin();
    const char *name;
    json_t *value;

    if (same(backend, "model"))
        add_text(sum, MSIM_VERSION);
    if (home && backend_find(backend)->needs_cann)
        add_cann(sum, toolchain, home, json_get_text(spec, "soc"));
    json_object_foreach (json_get(toolchain, "env"), name, value)
        add_variable(sum, name, json_string_value(value));
    JSON_EACH (passed, json_get(toolchain, "pass_env"))
        add_variable(sum, json_string_value(passed), getenv(json_string_value(passed)));
    JSON_EACH (path, json_get(toolchain, "fingerprint"))
        add_tree(sum, json_string_value(path), 0);
    return sha256_end(sum);
}

static bool lies_in(const char *real, const char *path)
{
    AUTO_FREE char *absolute = path ? path_absolute(path) : NULL;

    return absolute && path_is_within(real, absolute);
}

bool toolchain_covers(const json_t *toolchain, const char *program)
{
    AUTO_FREE char *real = path_absolute(program);
    AUTO_FREE char *msprof = msprof_on_path(toolchain);
    bool covered = lies_in(real, msprof);

    for (size_t i = 0; i < COUNT_OF(identifying); i++) {
        AUTO_FREE char *path = path_join(json_get_text(toolchain, "home"), identifying[i]);
        covered |= lies_in(real, path);
    }
    JSON_EACH (path, json_get(toolchain, "fingerprint"))
        covered |= lies_in(real, json_string_value(path));
    return covered;
}
