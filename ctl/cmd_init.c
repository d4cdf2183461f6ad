#include "common/files.h"
#include "common/resource.h"
#include "ctl/command.h"
#include "ctl/examples.h"
#include "ctl/output.h"
#include "jobs/manifest.h"

#include <ctype.h>

enum { SNIFF_BYTES = 1 << 18, SEARCH_DEPTH = 3 };

/* A file's start, without the white space that may stand around a bracket, and without CMake's comments. */
static char *condensed(const char *directory, const char *name)
{
    AUTO_FREE char *path = path_join(directory, name);
    AUTO_ERROR ignored = {0};
    AUTO_TEXT text = {0};
    struct text out = {0};

    file_read_part(&text, path, 0, SNIFF_BYTES, &ignored);
    for (const char *at = text_string(&text); *at; at++) {
        if (*at == '#' && ends_with(name, ".txt"))
            at += strcspn(at, "\n") - 1;
        else if (!isspace((unsigned char)*at) ||
                 (out.length && out.data[out.length - 1] != '(' && at[strspn(at, " \t")] != '('))
            text_add_bytes(&out, at, 1);
    }
    return text_take(&out);
}

static bool uses_perf_sim(const char *directory, int depth)
{
    AUTO_ERROR ignored = {0};
    AUTO_STRINGS names = {0};

    directory_list(&names, directory, &ignored);
    ARRAY_EACH (name, names) {
        AUTO_FREE char *path = path_join(directory, *name);
        AUTO_FREE char *text =
            ends_with(*name, ".cpp") || ends_with(*name, ".cc") ? condensed(directory, *name) : NULL;
        if (text ? strstr(text, "LAUNCH_KERNEL(") && strcasestr(text, "pto")
                 : **name != '.' && depth < SEARCH_DEPTH && uses_perf_sim(path, depth + 1))
            return true;
    }
    return false;
}

/* NULL if it is none that has a template. */
static const char *kind_of(const char *directory, const char *cmake)
{
    AUTO_FREE char *kernels = path_join(directory, "op_kernel");

    if (is_directory(kernels) && has_file(directory, "build.sh"))
        return "msopgen";
    if (strcasestr(cmake, "find_package(ASC"))
        return "asc";
    return uses_perf_sim(directory, 0) ? "perf-sim" : NULL;
}

static char *program_in(const char *cmake)
{
    const char *call = strcasestr(cmake, "add_executable(");
    const char *name = call ? call + strlen("add_executable(") : "";
    AUTO_FREE char *target = xstrndup(name, strcspn(name, " \t\r\n)"));

    return is_word(target, "_-.") ? TAKE(target) : xstrdup("EDIT_THE_PROGRAM");
}

static int write_manifest(const char *path, const char *kind, const char *cmake, struct error *error)
{
    static const char blank[] = "@PROGRAM@";
    AUTO_FREE char *name = xasprintf("ctl/texts/%s.yaml", kind);
    AUTO_FREE char *program = program_in(cmake);
    const char *template = resource_find(name)->contents.data;
    const char *place = strstr(template, blank);
    AUTO_FREE char *text = xasprintf("%.*s%s%s%s", place ? (int)(place - template) : 0, template,
                                     place ? program : "", place ? place + strlen(blank) : template,
                                     resource_find("ctl/texts/gate.yaml")->contents.data);

    if (strstr(text, "EDIT"))
        print_note("The program to run could not be told. Complete the place marked EDIT.\n");
    return file_write(path, slice_of(text), error);
}

static int run(const struct invocation *invocation, struct error *error)
{
    const char *directory = invocation->arguments.count ? invocation->arguments.items[0] : ".";
    const char *example = option_text(invocation, "example");
    AUTO_FREE char *path = path_join(directory, MANIFEST_FILE);
    AUTO_FREE char *cmake = condensed(directory, "CMakeLists.txt");
    const char *kind = example ? NULL : kind_of(directory, cmake);
    AUTO_STRINGS written = {0};

    if (file_size(path) >= 0)
        return FAIL_INPUT(error, "%s exists; `msimctl doctor` checks it, or remove it to start again", path);
    if (!kind && !example)
        print_note("No Ascend C, msOpGen or Perf-Sim project was found here, so this is an example.\n");
    example = example ? example : DEFAULT_EXAMPLE;
    if (kind)
        strings_add(&written, path);
    if (kind ? write_manifest(path, kind, cmake, error) < 0
             : example_check(example, error) < 0 ||
                   example_write(&written, example, directory, false, error) < 0)
        return -1;
    json_auto_t *answer =
        OBJECT(FIELD("project", kind ? kind : "example"), FIELD("files", json_from_strings(&written)));
    if (invocation->json)
        print_json(answer);
    else
        ARRAY_EACH (file, written)
            print_text("%s\n", *file);
    print_note("Read it, commit it, and try it with `msimctl run`.\n");
    return EXIT_PASS;
}

const struct command init_command = {
    .name = "init",
    .arguments = "[DIR]",
    .summary = "Write a commented msim.yaml for the project there, or an example operator",
    .example = "init",
    .options = {OPTIONS({"example", "NAME", "write this example operator, whatever is there"})},
    .run = run,
};
