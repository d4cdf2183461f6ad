/* msimd: reads its options, serves until it is told to stop, and leaves its workers running. */
#include <getopt.h>
#include <stdio.h>
#include <sys/stat.h>

#include "common/files.h"
#include "common/version.h"
#include "daemon/config.h"
#include "daemon/scheduler.h"
#include "daemon/server.h"
#include "daemon/state.h"
#include "jobs/socket_path.h"

static const char usage[] =
    "usage: msimd [--config FILE] [--state DIR] [--socket PATH]\n\n"
    "Runs msim's jobs, in the foreground.\n\n"
    "  --config FILE  toolchains, projects and slots (default: none; CANN is detected)\n"
    "  --state DIR    the store and the archives (default: ~/.local/state/msim)\n"
    "  --socket PATH  where msimctl connects (default: $XDG_RUNTIME_DIR/msim/msimd.sock)\n";

struct arguments {
    const char *config, *state, *socket;
};

/* Returns an exit status, or -1 to go on. */
static int read_arguments(struct arguments *arguments, int argc, char **argv)
{
    static const struct option options[] = {
        {"config", required_argument, NULL, 'c'}, {"state", required_argument, NULL, 'd'},
        {"socket", required_argument, NULL, 's'}, {"version", no_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},         {0}};

    for (int letter; (letter = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (letter == 'h' || letter == 'v') {
            fputs(letter == 'h' ? usage : "msimd " MSIM_VERSION "\n", stdout);
            return EXIT_PASS;
        }
        if (letter == '?' || !*optarg) {
            fputs(usage, stderr);
            return EXIT_USAGE;
        }
        *(letter == 'c'   ? &arguments->config
          : letter == 'd' ? &arguments->state
                          : &arguments->socket) = optarg;
    }
    if (optind == argc)
        return -1;
    fputs(usage, stderr);
    return EXIT_USAGE;
}

/* The flag, else the configuration, else the default. */
static char *choose_path(const char *flag, const json_t *config, const char *key, char *(*fallback)(void),
                         struct error *error)
{
    const char *named = flag ? flag : json_get_text(config, key);
    char *path = named ? xstrdup(named) : fallback();

    if (!path)
        error_set(error, ERROR_INPUT, "there is no home directory to keep the %s in; name a place with --%s",
                  key, key);
    return path;
}

static void on_stop_signal(uv_signal_t *handle, int number)
{
    (void)number;
    uv_stop(handle->loop);
}

static int serve(struct daemon *daemon, const char *socket, struct error *error)
{
    static const int stoppers[] = {SIGTERM, SIGINT, SIGHUP};
    uv_signal_t signals[COUNT_OF(stoppers)];
    const json_t *toolchain = config_toolchain(daemon->config, NULL, error);

    uv_loop_init(&daemon->loop);
    for (size_t i = 0; i < COUNT_OF(stoppers); i++) {
        struct sigaction inherited;

        uv_signal_init(&daemon->loop, &signals[i]);
        /* nohup must go on working. */
        if (stoppers[i] != SIGHUP ||
            (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN))
            uv_signal_start(&signals[i], on_stop_signal, stoppers[i]);
    }
    int result = scheduler_start(daemon, error) < 0 ? -1 : server_start(daemon, socket, error);
    if (result == 0) {
        daemon_log("listening on %s; state in %s; CANN: %s", socket, daemon->state,
                   json_get(toolchain, "home") ? json_get_text(toolchain, "home")
                                               : "none, so only the model backend works");
        uv_run(&daemon->loop, UV_RUN_DEFAULT);
    }
    server_stop(daemon);
    scheduler_stop(daemon);
    for (size_t i = 0; i < COUNT_OF(stoppers); i++)
        uv_close((uv_handle_t *)&signals[i], NULL);
    uv_run(&daemon->loop, UV_RUN_DEFAULT);
    uv_loop_close(&daemon->loop);
    return result;
}

static int run(struct daemon *daemon, const struct arguments *arguments, struct error *error)
{
    daemon->config = config_read(arguments->config, error);
    AUTO_FREE char *state =
        daemon->config ? choose_path(arguments->state, daemon->config, "state", state_path_of_user, error)
                       : NULL;
    AUTO_FREE char *socket =
        state ? choose_path(arguments->socket, daemon->config, "socket", socket_path_of_user, error) : NULL;

    if (!socket || directory_make(state, error) < 0)
        return -1;
    daemon->state = path_absolute(state);
    AUTO_FD lock = state_open(daemon, error);
    int result = lock < 0 ? -1 : serve(daemon, socket, error);
    store_close(daemon->store);
    return result;
}

int main(int argc, char **argv)
{
    struct arguments arguments = {0};
    struct daemon daemon = {0};
    AUTO_ERROR error = {0};
    int status = read_arguments(&arguments, argc, argv);

    if (status >= 0)
        return status;
    signal(SIGPIPE, SIG_IGN);
    umask(077);
    status = run(&daemon, &arguments, &error) == 0 ? EXIT_PASS : (int)error_exit_status(&error);
    if (status != EXIT_PASS)
        daemon_log("%s", error.message);
    json_decref(daemon.config);
    free(daemon.state);
    return status;
}
