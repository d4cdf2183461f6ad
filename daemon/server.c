#include "daemon/server.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "daemon/rpc.h"
#include "daemon/state.h"
#include "daemon/waiters.h"
#include "jobs/socket_path.h"

/* A client that does not read its replies is not read from either, so it cannot fill the daemon's memory. */
enum { LINE_LIMIT = 8 << 20, WRITES_LIMIT = 8, BACKLOG = 128 };

struct server {
    uv_pipe_t pipe;
    struct daemon *daemon;
    struct connection *connections;
    int64_t accepted;
    char block[65536];
};

struct reply {
    uv_write_t request;
    char *line;
};

static void serve(struct connection *connection);

static void on_closed(uv_handle_t *handle)
{
    struct connection *connection = handle->data;

    text_free(&connection->received);
    free(connection);
}

static bool is_closing(const struct connection *connection)
{
    return uv_is_closing((const uv_handle_t *)&connection->pipe);
}

static void close_connection(struct connection *connection)
{
    AUTO_FREE char *upload = state_upload(connection->daemon, connection->number);
    struct connection **link = &connection->daemon->server->connections;

    while (*link != connection)
        link = &(*link)->next;
    *link = connection->next;
    waiters_drop(connection);
    unlink(upload);
    uv_close((uv_handle_t *)&connection->pipe, on_closed);
}

static void on_written(uv_write_t *request, int status)
{
    struct reply *reply = request->data;
    struct connection *connection = request->handle->data;

    free(reply->line);
    free(reply);
    connection->writes--;
    if (is_closing(connection))
        return;
    if (status < 0)
        close_connection(connection);
    else
        serve(connection);
}

void connection_send(struct connection *connection, json_t *message)
{
    struct reply *reply = xcalloc(1, sizeof(*reply));

    reply->request.data = reply;
    reply->line = json_to_line(message);
    json_decref(message);
    const uv_buf_t line = uv_buf_init(reply->line, (unsigned)strlen(reply->line));
    if (uv_write(&reply->request, (uv_stream_t *)&connection->pipe, &line, 1, on_written) == 0) {
        connection->writes++;
        return;
    }
    free(reply->line);
    free(reply);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    struct server *server = ((struct connection *)handle->data)->daemon->server;

    (void)suggested;
    *buffer = uv_buf_init(server->block, sizeof(server->block));
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct connection *connection = stream->data;

    if (length > 0)
        text_add_bytes(&connection->received, buffer->base, (size_t)length);
    if (length < 0) {
        /* The last message needs no line break. */
        text_add(&connection->received, "\n");
        connection->ended = true;
    }
    serve(connection);
}

static bool has_hung_up(const struct connection *connection)
{
    struct pollfd peer = {.fd = -1};

    uv_fileno((const uv_handle_t *)&connection->pipe, &peer.fd);
    return poll(&peer, 1, 0) > 0 && (peer.revents & POLLHUP);
}

/* Answers the whole lines received. Returns false if it stopped because replies have piled up. */
static bool answer_lines(struct connection *connection)
{
    struct text *received = &connection->received;

    while (connection->writes < WRITES_LIMIT) {
        const char *start = text_string(received);
        const char *end = memchr(start, '\n', received->length);

        if (!end)
            return true;
        if (start + strspn(start, " \t\r") < end)
            rpc_handle(connection, (struct slice){start, (size_t)(end - start)});
        text_consume(received, (size_t)(end - start) + 1);
    }
    return false;
}

static void serve(struct connection *connection)
{
    uv_stream_t *stream = (uv_stream_t *)&connection->pipe;
    bool caught_up = answer_lines(connection);

    if (caught_up && connection->received.length > LINE_LIMIT) {
        rpc_refuse(connection, "a message may have 8 MiB at most; send source.upload in smaller pieces");
        text_free(&connection->received);
        connection->ended = true;
    }
    if (caught_up && !connection->ended)
        uv_read_start(stream, on_allocate, on_read);
    else
        uv_read_stop(stream);
    if (connection->ended && !connection->writes && (!connection->waiters || has_hung_up(connection)))
        close_connection(connection);
}

static void on_connection(uv_stream_t *listener, int status)
{
    struct server *server = listener->data;
    struct ucred peer;
    socklen_t size = sizeof(peer);
    int fd = -1;

    if (status < 0)
        return;
    struct connection *connection = xcalloc(1, sizeof(*connection));
    *connection = (struct connection){
        .daemon = server->daemon, .number = ++server->accepted, .next = server->connections};
    server->connections = connection;
    uv_pipe_init(listener->loop, &connection->pipe, 0);
    connection->pipe.data = connection;
    if (uv_accept(listener, (uv_stream_t *)&connection->pipe) < 0 ||
        uv_fileno((uv_handle_t *)&connection->pipe, &fd) < 0 ||
        getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0) {
        close_connection(connection);
        return;
    }
    connection->uid = peer.uid;
    serve(connection);
}

/* Removes the socket of a daemon that died, and nothing else. */
static int clear_path(const struct sockaddr_un *address, struct error *error)
{
    const char *path = address->sun_path;
    struct stat status;

    if (lstat(path, &status) < 0)
        return 0;
    if (!S_ISSOCK(status.st_mode))
        return FAIL_INPUT(error, "%s exists and is not a socket; choose another path with --socket", path);
    AUTO_FD probe = socket_connect(address);
    if (probe >= 0 || errno != ECONNREFUSED)
        return FAIL_MACHINE(error, "%s is in use; use that daemon, or choose another path with --socket",
                            path);
    return unlink(path) < 0 ? FAIL_ERRNO(error, "cannot replace the stale socket %s", path) : 0;
}

static int listen_on(struct server *server, const char *path, struct error *error)
{
    AUTO_FREE char *directory = path_parent(path);
    struct sockaddr_un address;

    if (socket_address(&address, path, error) < 0 || directory_make(directory, error) < 0)
        return -1;
    /* Two daemons that start at once must not take each other's socket for stale. */
    AUTO_FD turn = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (turn >= 0)
        flock(turn, LOCK_EX);
    if (clear_path(&address, error) < 0)
        return -1;
    /* Whoever can connect can run code as the daemon's user. */
    mode_t mask = umask(0177);
    int result = uv_pipe_bind(&server->pipe, path);
    umask(mask);
    if (result == 0)
        result = uv_listen((uv_stream_t *)&server->pipe, BACKLOG, on_connection);
    return result < 0 ? FAIL_MACHINE(error, "cannot listen on %s: %s; choose another path with --socket",
                                     path, uv_strerror(result))
                      : 0;
}

int server_start(struct daemon *daemon, const char *path, struct error *error)
{
    struct server *server = xcalloc(1, sizeof(*server));

    server->daemon = daemon;
    daemon->server = server;
    uv_pipe_init(&daemon->loop, &server->pipe, 0);
    server->pipe.data = server;
    return listen_on(server, path, error);
}

void server_stop(struct daemon *daemon)
{
    if (!daemon->server)
        return;
    while (daemon->server->connections)
        close_connection(daemon->server->connections);
    uv_close((uv_handle_t *)&daemon->server->pipe, free_handle_data);
    daemon->server = NULL;
}

struct connection *server_connections(const struct daemon *daemon)
{
    return daemon->server ? daemon->server->connections : NULL;
}
