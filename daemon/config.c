#include "daemon/config.h"

#include "common/files.h"
#include "common/quantity.h"
#include "jobs/recipe.h"

enum { SLOT_LIMIT = 1024 };

/* A mapping of the file, and the object that is being made of it. */
struct section {
    const struct yaml *yaml;
    json_t *node, *out;
    struct error *error;
};

/* Relative paths start at the file, so that they do not depend on where the daemon was started. */
static json_t *anchored(const struct yaml *yaml, const char *path)
{
    AUTO_FREE char *file = path_absolute(yaml->name);
    AUTO_FREE char *directory = path_parent(file);
    AUTO_FREE char *joined = path_join(directory, path);

    return json_from_owned(path_normal(*path == '/' ? path : joined));
}

static int copy_text(const struct section *section, const char *key)
{
    json_t *node = yaml_get(section->node, key);

    if (node && yaml_expect_text(section->yaml, node, key, section->error) < 0)
        return -1;
    JSON_SET(section->out, key, json_incref(node));
    return 0;
}

static int check_path(const struct section *section, const char *key, const char *path)
{
    if (*path == '~' || *path == '$')
        return FAIL_AT(section->yaml, json_get(section->node, key), section->error,
                       "'%s' is not expanded; write the path in full", path);
    return 0;
}

static int copy_path(const struct section *section, const char *key)
{
    const char *path = json_string_value(yaml_get(section->node, key));

    if (copy_text(section, key) < 0 || (path && check_path(section, key, path) < 0))
        return -1;
    if (path)
        JSON_SET(section->out, key, anchored(section->yaml, path));
    return 0;
}

static int copy_list(const struct section *section, const char *key, bool of_paths)
{
    AUTO_STRINGS items = {0};

    if (yaml_to_strings(&items, section->yaml, yaml_get(section->node, key), key, section->error) < 0)
        return -1;
    JSON_SET(section->out, key, json_array());
    ARRAY_EACH (item, items) {
        if (of_paths && check_path(section, key, *item) < 0)
            return -1;
        JSON_PUSH(json_get(section->out, key), of_paths ? anchored(section->yaml, *item) : JSON(*item));
    }
    return 0;
}

static int read_toolchain(const struct section *section)
{
    static const char *const keys[] = {"home", "path", "env", "pass_env", "mounts", NULL};
    json_t *variables = yaml_get(section->node, "env");

    if (yaml_expect_mapping(section->yaml, section->node, "a toolchain", keys, section->error) < 0 ||
        copy_path(section, "home") < 0 || copy_list(section, "path", true) < 0 ||
        copy_list(section, "pass_env", false) < 0 || copy_list(section, "mounts", true) < 0)
        return -1;
    return variables
               ? json_object_set_new(section->out, "env",
                                     recipe_read_variables(section->yaml, variables, "env", section->error))
               : 0;
}

static int read_project(const struct section *section)
{
    static const char *const keys[] = {"url", "branch", "submodule_urls", NULL};

    if (yaml_expect_mapping(section->yaml, section->node, "a project", keys, section->error) < 0 ||
        copy_text(section, "url") < 0 || copy_text(section, "branch") < 0 ||
        copy_list(section, "submodule_urls", false) < 0)
        return -1;
    const char *url = json_get_text(section->out, "url");
    if (!url)
        return FAIL_AT(section->yaml, section->node, section->error, "a project needs a 'url' to fetch from");
    return strchr(url, ':') ? 0 : copy_path(section, "url");
}

/* A mapping of named entries. The names become file names. */
static int read_named(const struct section *root, const char *key, int (*read)(const struct section *))
{
    json_t *entries = yaml_get(root->node, key);
    struct section entry = *root;
    const char *name;

    if (entries && yaml_expect_mapping(root->yaml, entries, key, NULL, root->error) < 0)
        return -1;
    json_object_foreach (entries, name, entry.node) {
        if (!is_word(name, "_-.") || *name == '.')
            return FAIL_AT(root->yaml, entry.node, root->error,
                           "'%s' cannot be a name; use letters, digits, '_', '-' and '.'", name);
        entry.out = OBJECT(FIELD("name", name));
        JSON_SET(json_get(root->out, key), name, entry.out);
        if (read(&entry) < 0)
            return -1;
    }
    return 0;
}

static int read_slots(const struct section *root)
{
    const json_t *node = yaml_get(root->node, "slots");
    int64_t slots = 1;

    if (node && (!json_is_string(node) || !parse_integer(&slots, json_string_value(node), 1, SLOT_LIMIT)))
        return FAIL_AT(root->yaml, node, root->error, "'slots' takes a number from 1 to %d", SLOT_LIMIT);
    JSON_SET(root->out, "slots", slots);
    return 0;
}

static int choose_default(const struct section *root)
{
    json_t *toolchains = json_get(root->out, "toolchains");
    const char *name = json_get_text(root->out, "default_toolchain");

    if (!name && json_object_size(toolchains) > 1)
        return FAIL_AT(root->yaml, json_get(root->node, "toolchains"), root->error,
                       "there are several toolchains; name one as 'default_toolchain'");
    if (name && !config_toolchain(root->out, name, root->error)) {
        yaml_locate(root->yaml, json_get(root->node, "default_toolchain"), root->error);
        return -1;
    }
    if (!name)
        JSON_SET(root->out, "default_toolchain", json_object_iter_key(json_object_iter(toolchains)));
    return 0;
}

static int read_file(json_t *config, const char *path, struct error *error)
{
    static const char *const keys[] = {"version",           "state",    "socket", "slots", "toolchains",
                                       "default_toolchain", "projects", NULL};
    AUTO_YAML yaml = {0};

    if (yaml_read_file(&yaml, path, error) < 0 ||
        yaml_expect_mapping(&yaml, yaml.root, "the configuration", keys, error) < 0 ||
        (yaml_get(yaml.root, "version") && yaml_expect_version(&yaml, error) < 0))
        return -1;
    const struct section root = {&yaml, yaml.root, config, error};
    if (copy_path(&root, "state") < 0 || copy_path(&root, "socket") < 0 || read_slots(&root) < 0 ||
        copy_text(&root, "default_toolchain") < 0 || read_named(&root, "toolchains", read_toolchain) < 0 ||
        read_named(&root, "projects", read_project) < 0)
        return -1;
    return choose_default(&root);
}

static char *detect_home(void)
{
    static const char *const installs[] = {"Ascend/cann", "Ascend/ascend-toolkit/latest"};
    const char *const roots[] = {getenv("HOME"), "/usr/local"};
    const char *named = getenv("ASCEND_HOME_PATH");

    if (named && *named)
        return *named == '/' ? path_normal(named) : path_absolute(named);
    for (size_t i = 0; i < COUNT_OF(roots) * COUNT_OF(installs); i++) {
        const char *root = roots[i / COUNT_OF(installs)];
        AUTO_FREE char *home = root ? path_join(root, installs[i % COUNT_OF(installs)]) : NULL;
        if (home && is_directory(home))
            return TAKE(home);
    }
    return NULL;
}

static void detect_toolchain(json_t *config)
{
    const char *path = getenv("PATH");
    AUTO_FREE char *home = detect_home();
    AUTO_STRINGS directories = {0};
    json_t *absolute = json_array();

    strings_split(&directories, path ? path : "", ":");
    ARRAY_EACH (directory, directories)
        json_push_unique(absolute,
                         **directory == '/' ? JSON(*directory) : json_from_owned(path_absolute(*directory)));
    JSON_SET(json_get(config, "toolchains"), "detected",
             OBJECT(FIELD("name", "detected"), FIELD("home", home), FIELD("path", absolute)));
    JSON_SET(config, "default_toolchain", "detected");
}

json_t *config_read(const char *path, struct error *error)
{
    json_auto_t *config =
        OBJECT(FIELD("slots", 1), FIELD("toolchains", json_object()), FIELD("projects", json_object()));

    if (path && read_file(config, path, error) < 0)
        return NULL;
    if (!json_object_size(json_get(config, "toolchains")))
        detect_toolchain(config);
    return TAKE(config);
}

static json_t *entry_named(const json_t *config, const char *key, const char *name, struct error *error)
{
    json_t *entries = json_get(config, key);
    AUTO_STRINGS names = {0};
    const char *known;
    json_t *entry;

    json_object_foreach (entries, known, entry) {
        if (same(known, name))
            return entry;
        strings_add(&names, known);
    }
    AUTO_FREE char *list = strings_join(&names, ", ");
    error_set(error, ERROR_INPUT, "the daemon's configuration has no '%s' under '%s'; %s%s", name, key,
              names.count ? "choose from: " : "add it there, and restart msimd", list);
    return NULL;
}

json_t *config_toolchain(const json_t *config, const char *name, struct error *error)
{
    return entry_named(config, "toolchains", name ? name : json_get_text(config, "default_toolchain"), error);
}

json_t *config_project(const json_t *config, const char *name, struct error *error)
{
    return entry_named(config, "projects", name, error);
}
