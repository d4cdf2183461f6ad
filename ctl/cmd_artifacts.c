#include "common/files.h"
#include "ctl/client.h"
#include "ctl/job_view.h"
#include "ctl/output.h"
#include "ctl/run_choice.h"
#include "jobs/task.h"

static int download(struct client *client, struct job_file file, const char *path, struct error *error)
{
    AUTO_ATOMIC out = {0};
    int more = atomic_open(&out, path, error) < 0 ? -1 : 1;

    while (more > 0) {
        AUTO_TEXT piece = {0};

        more = client_read(client, &file, &piece, error);
        if (more > 0 && atomic_write(&out, piece.data, piece.length, error) < 0)
            return -1;
    }
    return more < 0 ? -1 : atomic_commit(&out, error);
}

static int download_all(const struct invocation *invocation, struct client *client, int64_t id,
                        const json_t *runs, struct error *error)
{
    json_auto_t *written = OBJECT(FIELD("id", id), FIELD("files", json_array()));

    JSON_EACH (run, (json_t *)runs) {
        if (!json_get_text(run, "archive"))
            continue;
        AUTO_FREE char *path =
            path_join(option_text(invocation, "out"), path_base(json_get_text(run, "archive")));
        if (download(client, (struct job_file){id, json_get_text(run, "name"), TASK_ARCHIVE}, path, error) <
            0)
            return -1;
        JSON_PUSH(json_get(written, "files"), path);
        if (!invocation->json)
            print_text("%s\n", path);
    }
    if (!json_array_size(json_get(written, "files")))
        return FAIL_INPUT(
            error,
            json_get_bool(json_array_get(runs, 0), "expired")
                ? "retention has removed the archives of job %lld; `msimctl retry %lld` measures it again"
                : "no run of job %lld left an archive; `msimctl status %lld` says why",
            (long long)id, (long long)id);
    if (invocation->json)
        print_json(written);
    return EXIT_PASS;
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO_CLIENT client = {0};

    if (!option_given(invocation, "out"))
        return FAIL_INPUT(error, "artifacts needs --out DIR, the directory to write to");
    json_auto_t *job = client_open_job(&client, invocation, error);
    json_auto_t *runs =
        job && job_require_results(job, error) == 0 ? runs_chosen(invocation, job, error) : NULL;
    return runs ? download_all(invocation, &client, json_get_int(job, "id"), runs, error) : -1;
}

const struct command artifacts_command = {
    .name = "artifacts",
    .arguments = "ID",
    .summary = "Save each run's archive: tool output, logs and provenance",
    .example = "artifacts 12 --out archives",
    .options = {OPTIONS({"out", "DIR", "where to write them"}), run_options, socket_options},
    .run = run,
};
