#include "ctl/submission.h"

#include "common/files.h"
#include "common/input.h"
#include "ctl/upload.h"
#include "jobs/plan.h"
#include "jobs/request.h"

const struct option source_options[] = {
    {"repo", "PATH", "a git repository that you can read"},
    {"project", "NAME", "a project of the daemon's configuration"},
    {"rev", "REV", "the candidate revision (default: HEAD)"},
    {"baseline", "REV", "the revision to compare it with"},
    {0},
};

const struct option selection_options[] = {
    {"case", "NAME", "run only this case", .repeats = true},
    {"soc", "SOC,...", "instead of the manifest's SoCs", .repeats = true},
    {"shape", "SHAPE", "instead of the manifest's shapes, such as 8x2048", .repeats = true},
    {"core-id", "0,1", "look only at these cores"},
    {"param", "K=V,...", "a value that steps get as MSIM_PARAM_K", .repeats = true},
    {"manifest", "FILE", "instead of the revisions' own msim.yaml"},
    {"toolchain", "NAME", "a toolchain of the daemon's configuration"},
    {0},
};

static json_t *list_of(const struct invocation *invocation, const char *option, const char *separators)
{
    AUTO_STRINGS items = {0};

    JSON_EACH (value, json_get(invocation->options, option))
        strings_split(&items, json_string_value(value), separators);
    return option_given(invocation, option) ? json_from_strings(&items) : NULL;
}

static int add_parameters(json_t *request, const struct invocation *invocation, struct error *error)
{
    json_auto_t *parameters = json_object();

    JSON_EACH (option, json_get(invocation->options, "param")) {
        const char *text = json_string_value(option);
        AUTO_FREE char *name = valid_utf8((struct slice){text, strcspn(text, "=")});
        const char *equals = strchr(text, '=');
        AUTO_STRINGS values = {0};

        json_to_strings(&values, json_get(parameters, name));
        strings_split(&values, equals ? equals + 1 : "", ",");
        if (!equals || !equals[1])
            return FAIL_INPUT(error, "--param takes a name and a value, as in TILE=2048, not '%s'", text);
        JSON_SET(parameters, name, json_from_strings(&values));
    }
    if (json_object_size(parameters))
        json_object_set(request, "params", parameters);
    return 0;
}

static int add_manifest(json_t *request, const char *path, struct error *error)
{
    AUTO_INPUT input = {0};
    AUTO_TEXT text = {0};
    struct slice line;
    int more;

    if (!path)
        return 0;
    if (input_open(&input, path, error) < 0)
        return -1;
    while ((more = input_line(&input, &line, NULL, error)) > 0)
        text_addf(&text, "%.*s\n", (int)line.length, line.data);
    JSON_SET(request, "manifest", text.length ? text.data : "\n");
    JSON_SET(request, "manifest_name", path);
    return more;
}

static json_t *request_from(const struct invocation *invocation, struct error *error)
{
    json_auto_t *request = OBJECT(
        FIELD("project", option_text(invocation, "project")), FIELD("rev", option_text(invocation, "rev")),
        FIELD("baseline", option_text(invocation, "baseline")),
        FIELD("case", list_of(invocation, "case", "")), FIELD("soc", list_of(invocation, "soc", ",")),
        FIELD("shape", list_of(invocation, "shape", "")), FIELD("cores", option_text(invocation, "core-id")),
        FIELD("toolchain", option_text(invocation, "toolchain")),
        FIELD("lang", language_name(invocation->style.language)), FIELD("top", invocation->style.top));

    if (add_parameters(request, invocation, error) < 0 ||
        add_manifest(request, option_text(invocation, "manifest"), error) < 0)
        return NULL;
    return TAKE(request);
}

/* The daemon gets commits without their history, so names are resolved here. */
static int pin(json_t *request, git_repository *repository, const char *name, const char *key,
               struct error *error)
{
    json_auto_t *revision = revision_resolve(repository, name, &local_submodules, error);

    JSON_SET(request, key, json_share(revision, "commit"));
    return revision ? 0 : -1;
}

static int pin_revisions(json_t *request, git_repository *repository, struct error *error)
{
    const char *candidate = json_get_text(request, "rev");
    const char *baseline = json_get_text(request, "baseline");
    const char *directory = git_repository_workdir(repository);

    JSON_SET(request, "repo",
             json_from_owned(path_normal(directory ? directory : git_repository_path(repository))));
    if (pin(request, repository, candidate ? candidate : "HEAD", "commit", error) < 0)
        return -1;
    return baseline ? pin(request, repository, baseline, "baseline_commit", error) : 0;
}

json_t *submission_send(struct client *client, const struct invocation *invocation, struct error *error)
{
    const char *path = option_text(invocation, "repo");
    AUTO_GIT(repository) git_repository *repository = NULL;
    json_auto_t *request = request_from(invocation, error);

    if (!request || (path && (repository_open_users(&repository, path, error) < 0 ||
                              pin_revisions(request, repository, error) < 0)))
        return NULL;
    json_auto_t *normal = request_normalise(request, error);
    json_auto_t *plan = normal && repository ? plan_make(repository, normal, &local_submodules, error) : NULL;
    if (!normal || (repository && !plan) || client_open(client, invocation, error) < 0 ||
        (plan && upload_revisions(client, repository, plan, error) < 0))
        return NULL;
    return client_call(client, "job.submit", json_incref(normal), error);
}
