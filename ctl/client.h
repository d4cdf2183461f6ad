/* A connection to the daemon. docs/protocol.md describes its methods. */
#pragma once

#include "ctl/command.h"

struct client {
    char *path;
    int fd;
    int64_t last_id;
    struct text received;
    bool lost; /* the last call failed because the connection did */
};

/* Connects to --socket, $MSIM_SOCKET, the user's daemon or the system's: the first that is named or answers.
 */
int client_open(struct client *client, const struct invocation *invocation, struct error *error);
void client_close(struct client *client);
#define AUTO_CLIENT AUTO(client_close) struct client

/* Steals `params`. Returns the result, or NULL. */
json_t *client_call(struct client *client, const char *method, json_t *params, struct error *error);
/* For a call that may be repeated: it outlasts a restart of the daemon. */
json_t *client_ask(struct client *client, const char *method, json_t *params, struct error *error);

/* Connects, and gets the job that the first argument names. */
json_t *client_open_job(struct client *client, const struct invocation *invocation, struct error *error);
/* Waits until the job has finished, or for `timeout_ms` if that is not negative. */
json_t *client_wait(struct client *client, int64_t id, int64_t timeout_ms, struct error *error);

/* A file of a job, or of one of its runs. */
struct job_file {
    int64_t job;
    const char *run; /* NULL for the job's own */
    const char *name;
    int64_t offset; /* how much has been read */
};

/* Appends the file's next piece to `out`. Returns 1, 0 at its present end, or -1. */
int client_read(struct client *client, struct job_file *file, struct text *out, struct error *error);
json_t *client_read_json(struct client *client, struct job_file file, struct error *error);
