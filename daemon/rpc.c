#include "daemon/rpc.h"

#include "common/version.h"
#include "jobs/socket_path.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    NO_SUCH_METHOD = -32601,
    INVALID_PARAMS = -32602,
    SERVER_ERROR = -32000
};
enum { PARAMETER_LIMIT = 6 };

struct parameter {
    const char *name;
    json_type type; /* JSON_STRING, or JSON_INTEGER for a number that is not negative */
    bool required;
};

#define JOB_ID                                                                                               \
    {                                                                                                        \
        "id", JSON_INTEGER, true                                                                             \
    }

static method method_daemon_info;

static const struct entry {
    const char *name;
    method *run;
    struct parameter parameters[PARAMETER_LIMIT];
    bool checks_itself;
} methods[] = {
    {"daemon.info", method_daemon_info},
    {"source.known", method_source_known},
    {"source.upload", method_source_upload, {{"data", JSON_STRING, true}}},
    {"job.submit", method_job_submit, .checks_itself = true},
    {"job.get", method_job_get, {JOB_ID}},
    {"job.list", method_job_list, {{"limit", JSON_INTEGER}, {"before", JSON_INTEGER}}},
    {"job.wait", method_job_wait, {JOB_ID, {"until", JSON_STRING}, {"timeout_ms", JSON_INTEGER}}},
    {"job.cancel", method_job_cancel, {JOB_ID}},
    {"job.read",
     method_job_read,
     {JOB_ID, {"file", JSON_STRING, true}, {"run", JSON_STRING}, {"offset", JSON_INTEGER}}},
};

static json_t *keys_of(json_t *object)
{
    json_t *keys = json_array();

    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        JSON_PUSH(keys, json_object_iter_key(at));
    return keys;
}

static json_t *method_daemon_info(struct call *call, struct error *error)
{
    const json_t *config = call->daemon->config;
    json_t *names = json_array();

    (void)error;
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        JSON_PUSH(names, methods[i].name);
    return OBJECT(FIELD("protocol", PROTOCOL_VERSION), FIELD("version", MSIM_VERSION),
                  FIELD("slots", json_share(config, "slots")),
                  FIELD("toolchains", keys_of(json_get(config, "toolchains"))),
                  FIELD("projects", keys_of(json_get(config, "projects"))), FIELD("methods", names));
}

static void send_error(struct connection *connection, json_t *id, int code, const char *message)
{
    json_t *data = OBJECT(FIELD("kind", code == SERVER_ERROR ? "machine" : "input"));

    connection_send(connection, OBJECT(FIELD("jsonrpc", "2.0"), FIELD("id", json_incref(id)),
                                       FIELD("error", OBJECT(FIELD("code", code), FIELD("message", message),
                                                             FIELD("data", data)))));
}

void rpc_reply(struct connection *connection, json_t *id, json_t *result, const struct error *error)
{
    if (!id)
        json_decref(result);
    else if (result)
        connection_send(connection, OBJECT(FIELD("jsonrpc", "2.0"), FIELD("id", json_incref(id)),
                                           FIELD("result", result)));
    else
        send_error(connection, id, error->kind == ERROR_INPUT ? INVALID_PARAMS : SERVER_ERROR,
                   error->message);
}

void rpc_refuse(struct connection *connection, const char *message)
{
    send_error(connection, NULL, INVALID_REQUEST, message);
}

static int check_parameters(const struct entry *entry, const json_t *params, struct error *error)
{
    json_auto_t *unknown = params ? json_copy((json_t *)params) : NULL;

    if (params && !json_is_object(params))
        return FAIL_INPUT(error, "%s takes its parameters by name, in an object", entry->name);
    for (const struct parameter *parameter = entry->parameters; parameter->name; parameter++) {
        const json_t *value = json_get(params, parameter->name);

        if (value ? json_typeof(value) != parameter->type || json_integer_value(value) < 0
                  : parameter->required)
            return FAIL_INPUT(error, "%s takes '%s' as %s", entry->name, parameter->name,
                              parameter->type == JSON_STRING ? "a string"
                                                             : "a whole number that is not negative");
        json_object_del(unknown, parameter->name);
    }
    if (json_object_size(unknown) && !entry->checks_itself)
        return FAIL_INPUT(error, "%s has no parameter '%s'; correct it, or upgrade msimd", entry->name,
                          json_object_iter_key(json_object_iter(unknown)));
    return 0;
}

static void dispatch(struct call *call, const char *name)
{
    AUTO_ERROR error = {0};

    for (const struct entry *entry = methods; entry < methods + COUNT_OF(methods); entry++) {
        if (!same(entry->name, name))
            continue;
        json_t *result = check_parameters(entry, call->params, &error) < 0 ? NULL : entry->run(call, &error);
        if (!call->deferred)
            rpc_reply(call->connection, call->id, result, &error);
        return;
    }
    AUTO_FREE char *message =
        xasprintf("there is no method '%s'; daemon.info lists those of this msimd", name);
    if (call->id)
        send_error(call->connection, call->id, NO_SUCH_METHOD, message);
}

void rpc_handle(struct connection *connection, struct slice line)
{
    json_error_t problem;
    json_auto_t *request = json_loadb(line.data, line.length, JSON_DECODE_ANY, &problem);
    struct call call = {connection, connection->daemon, json_object_get(request, "id"),
                        json_get(request, "params")};

    if (!request) {
        AUTO_FREE char *message =
            xasprintf("this line is not JSON (%s); send one request a line", problem.text);
        send_error(connection, NULL, PARSE_ERROR, message);
    } else if (!same(json_get_text(request, "jsonrpc"), "2.0") || !json_get_text(request, "method")) {
        send_error(connection, call.id, INVALID_REQUEST,
                   "a request is one object with \"jsonrpc\": \"2.0\" and a \"method\"");
    } else {
        dispatch(&call, json_get_text(request, "method"));
    }
}
