/* system_read_database() of records.h, for schemas 1.0 to 1.2. A table without data does not exist. */

#include "collectors/system/records.h"
#include "common/files.h"
#include "common/wording.h"

#include <ctype.h>
#include <sqlite3.h>

#define TEXT_OF(column) "(SELECT value FROM STRING_IDS WHERE id = " column ")"

enum {
    COLUMN_START,
    COLUMN_END,
    COLUMN_DEVICE,
    COLUMN_STREAM,
    COLUMN_TASK,
    COLUMN_NAME,
    COLUMN_TYPE,
    COLUMN_ARGUMENTS
};

/* Of those for one kind, the first whose tables exist is used. */
static const struct query {
    enum record_kind kind;
    const char *tables[2], *sql;
} queries[] = {
    {RECORD_TASK,
     {"TASK", "COMPUTE_TASK_INFO"},
     "SELECT startNs, endNs, deviceId, streamId, taskId, " TEXT_OF(
         "coalesce(c.name, t.taskType)") ", " TEXT_OF("coalesce(c.taskType, t.taskType)") ", NULL "
                                                                                          "FROM TASK t LEFT "
                                                                                          "JOIN "
                                                                                          "COMPUTE_TASK_INFO "
                                                                                          "c USING "
                                                                                          "(globalTaskId)"},
    {RECORD_TASK,
     {"TASK", "TASK"},
     "SELECT startNs, endNs, deviceId, streamId, taskId, " TEXT_OF("taskType") ", " TEXT_OF(
         "taskType") ", NULL FROM TASK"},
    {RECORD_DPU,
     {"DPU_TASK", "DPU_TASK"},
     "SELECT startNs, endNs, dpuDeviceId, streamId, taskId, " TEXT_OF("opName") ", '', " TEXT_OF(
         "args") " FROM DPU_TASK"},
    {RECORD_CCU,
     {"CCU", "CCU"},
     "SELECT startNs, endNs, deviceId, -1, -1, " TEXT_OF("CCU.name") ", '', " TEXT_OF("args") " FROM CCU"},
};

static const char *const channels[] = {"req_rx", "rsp_rx", "snp_rx", "dat_rx",
                                       "req_tx", "rsp_tx", "snp_tx", "dat_tx"};
static const char link_query[] =
    "SELECT rxReq, rxRsp, rxSnp, rxDat, txReq, txRsp, txSnp, txDat, deviceId, timestampNs, " TEXT_OF(
        "SIO.name") " FROM SIO";

static void close_database(sqlite3 **database)
{
    sqlite3_close(*database);
}

static void finalise(sqlite3_stmt **statement)
{
    sqlite3_finalize(*statement);
}

static const char *text_at(sqlite3_stmt *statement, int column)
{
    return (const char *)sqlite3_column_text(statement, column);
}

static char *first_text(sqlite3 *database, const char *sql)
{
    AUTO(finalise) sqlite3_stmt *statement = NULL;
    bool found = sqlite3_prepare_v2(database, sql, -1, &statement, NULL) == SQLITE_OK &&
                 sqlite3_step(statement) == SQLITE_ROW;

    return found && text_at(statement, 0) ? xstrdup(text_at(statement, 0)) : NULL;
}

/* Tables only: a view in a user's file could compute for ever. */
static bool has_table(sqlite3 *database, const char *name)
{
    AUTO_FREE char *sql =
        xasprintf("SELECT name FROM sqlite_master WHERE type = 'table' AND name = '%s'", name);
    AUTO_FREE char *found = first_text(database, sql);

    return found != NULL;
}

/* They are a flat array of keys and values, with bandwidths in bytes a second. */
static json_t *details_of(const char *text)
{
    json_auto_t *flat = text ? json_loads(text, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    json_auto_t *arguments = json_is_object(flat) ? json_incref(flat) : json_object();

    for (size_t i = 0; i + 1 < json_array_size(flat); i += 2)
        if (json_is_string(json_array_get(flat, i)))
            json_object_set(arguments, json_string_value(json_array_get(flat, i)),
                            json_array_get(flat, i + 1));
    if (json_get(arguments, "Bandwidth(B/s)"))
        JSON_SET(arguments, "Bandwidth(GB/s)", json_get_number(arguments, "Bandwidth(B/s)") / 1e9);
    if (json_get(arguments, "Bandwidth (B/s)"))
        JSON_SET(arguments, "Bandwidth (MB/s)", json_get_number(arguments, "Bandwidth (B/s)") / (1 << 20));
    return system_details(arguments);
}

static int64_t time_at(sqlite3_stmt *row, int column)
{
    return max64(0, min64(sqlite3_column_int64(row, column), 4000000000000000000));
}

static void add_record(struct system_source *source, enum record_kind kind, sqlite3_stmt *row)
{
    json_t *details = kind == RECORD_TASK ? NULL : details_of(text_at(row, COLUMN_ARGUMENTS));

    ARRAY_PUSH(
        source->records[kind],
        (struct timed_record){
            time_at(row, COLUMN_START), time_at(row, COLUMN_END), sqlite3_column_int64(row, COLUMN_DEVICE),
            sqlite3_column_int64(row, COLUMN_STREAM), sqlite3_column_int64(row, COLUMN_TASK),
            system_name(source, text_at(row, COLUMN_NAME)),
            system_name(source, details ? json_get_text(details, "task type") : text_at(row, COLUMN_TYPE)),
            details});
}

static void add_samples(struct system_source *source, sqlite3_stmt *row)
{
    const int count = COUNT_OF(channels);

    for (int i = 0; i < count; i++)
        ARRAY_PUSH(source->samples,
                   (struct link_sample){sqlite3_column_int64(row, count), time_at(row, count + 1),
                                        system_name(source, text_at(row, count + 2)),
                                        system_name(source, channels[i]),
                                        sqlite3_column_double(row, i) / (1 << 20)});
}

/* RECORD_KINDS stands for the link samples. */
static bool read_rows(struct system_source *source, sqlite3 *database, enum record_kind kind, const char *sql)
{
    AUTO(finalise) sqlite3_stmt *statement = NULL;
    int result = sqlite3_prepare_v2(database, sql, -1, &statement, NULL);

    while (statement && (result = sqlite3_step(statement)) == SQLITE_ROW) {
        if (kind == RECORD_KINDS)
            add_samples(source, statement);
        else
            add_record(source, kind, statement);
    }
    return result == SQLITE_DONE;
}

/* As immutable, so that not even a lock file appears beside it. */
static int open_database(sqlite3 **database, const char *path)
{
    AUTO_FREE char *absolute = path_absolute(path);
    AUTO_TEXT uri = {0};

    text_add(&uri, "file:");
    for (const unsigned char *c = (const unsigned char *)absolute; *c; c++)
        text_addf(&uri, isalnum(*c) || *c == '/' ? "%c" : "%%%02x", *c);
    text_add(&uri, "?immutable=1");
    int result = sqlite3_open_v2(uri.data, database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    return result == SQLITE_OK
               ? sqlite3_exec(*database, "SELECT count(*) FROM sqlite_master", NULL, NULL, NULL)
               : result;
}

int system_read_database(struct system_source *source, const char *path, struct error *error)
{
    AUTO(close_database) sqlite3 *database = NULL;
    bool sound = open_database(&database, path) == SQLITE_OK;

    if (sound && !has_table(database, "STRING_IDS")) {
        JSON_PUSH(source->partial, NOTICE("system.unfinished-database", FIELD("file", path_base(path))));
        return 0;
    }
    AUTO_FREE char *version =
        sound && has_table(database, "META_DATA")
            ? first_text(database, "SELECT value FROM META_DATA WHERE name = 'SCHEMA_VERSION'")
            : NULL;
    if (version && !starts_with(version, "1.0.") && !starts_with(version, "1.1.") &&
        !starts_with(version, "1.2."))
        JSON_PUSH(source->warnings, NOTICE("system.other-schema", FIELD("version", version)));
    for (const struct query *query = queries; sound && query < queries + COUNT_OF(queries); query++)
        if (!source->records[query->kind].count && has_table(database, query->tables[0]) &&
            has_table(database, query->tables[1]))
            sound = read_rows(source, database, query->kind, query->sql);
    if (sound && (!has_table(database, "SIO") || read_rows(source, database, RECORD_KINDS, link_query)))
        return 0;
    return FAIL_INPUT(error, "cannot read the database %s (%s); copy or export it again", path,
                      sqlite3_errmsg(database));
}
