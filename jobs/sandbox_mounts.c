#include "jobs/sandbox_mounts.h"

#include "common/files.h"

#include <glob.h>
#include <unistd.h>

static const char system_paths[] = "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /opt /sys";

/* A PATH may well hold "." or a home, and a toolchain may be unpacked straight into one. */
static bool is_too_wide(const char *real)
{
    AUTO_FREE char *parent = path_parent(real);
    AUTO_FREE char *home = path_absolute(getenv("HOME") ? getenv("HOME") : "/root");
    AUTO_STRINGS shared = {0};

    strings_split(&shared, "/home /root /tmp /var /var/tmp /var/lib /run", " ");
    return strings_contain(&shared, real) || same(parent, "/home") || path_is_within(home, real) ||
           path_is_within(real, "/proc") || path_is_within(real, "/dev");
}

/* Under its own name and, if that leads through a link, under its real one. */
static void want(struct strings *wanted, const char *path, bool named_outright)
{
    AUTO_FREE char *real = path_absolute(path);

    if (access(real, F_OK) < 0 || (!named_outright && is_too_wide(real)))
        return;
    strings_add(wanted, path);
    strings_add(wanted, real);
}

static bool has_match(const char *directory, const char *pattern)
{
    AUTO_FREE char *full = path_join(directory, pattern);
    glob_t found;
    bool any = glob(full, GLOB_NOSORT, NULL, &found) == 0;

    globfree(&found);
    return any;
}

/* A Python in a directory is of no use without its libraries beside that directory. */
static void want_directory(struct strings *wanted, const char *directory)
{
    AUTO_FREE char *prefix = path_parent(directory);
    AUTO_FREE char *libraries = path_join(prefix, "lib");
    bool is_environment = has_match(prefix, "pyvenv.cfg") || has_match(prefix, "conda-meta") ||
                          (has_match(prefix, "shims") && has_match(prefix, "versions"));

    want(wanted, directory, false);
    if (is_environment || has_match(libraries, "python*"))
        want(wanted, is_environment ? prefix : libraries, false);
}

static void want_programs(struct strings *wanted, const char *directory)
{
    static const char *const programs[] = {"msprof", "python3"};

    want_directory(wanted, directory);
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        AUTO_FREE char *path = path_join(directory, programs[i]);
        AUTO_FREE char *real = path_absolute(path);
        AUTO_FREE char *home = path_parent(real);
        if (is_file(path))
            want_directory(wanted, home);
    }
}

static void want_toolchain(struct strings *wanted, const json_t *toolchain)
{
    const char *home = json_get_text(toolchain, "home");
    AUTO_FREE char *releases = home ? path_parent(home) : NULL;
    AUTO_FREE char *programs = home ? path_join(home, "bin") : NULL;

    if (home) {
        want(wanted, home, false);
        want_programs(wanted, programs);
    }
    /* "latest" is made of links into the releases beside it. */
    if (home && same(path_base(home), "latest"))
        want(wanted, releases, false);
    JSON_EACH (directory, json_get(toolchain, "path"))
        want_programs(wanted, json_string_value(directory));
    JSON_EACH (mount, json_get(toolchain, "mounts"))
        want(wanted, json_string_value(mount), true);
}

static int by_length(const void *a, const void *b)
{
    return ORDER(strlen(*(char *const *)a), strlen(*(char *const *)b));
}

void sandbox_mounts(struct strings *mounts, const struct sandbox *sandbox)
{
    AUTO_STRINGS system = {0};
    AUTO_STRINGS wanted = {0};
    AUTO_FREE char *resolver = path_absolute("/etc/resolv.conf");

    strings_split(&system, system_paths, " ");
    ARRAY_EACH (path, system)
        want(&wanted, *path, true);
    if (sandbox->network)
        want(&wanted, resolver, true);
    want_toolchain(&wanted, sandbox->toolchain);
    ARRAY_SORT(wanted, by_length);
    ARRAY_EACH (path, wanted)
        if (!path_is_within_any(*path, mounts))
            strings_add(mounts, *path);
}
