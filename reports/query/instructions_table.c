#include "reports/query/instructions_table.h"

#include "reports/query/cells.h"

static const char declaration[] = "CREATE TABLE x(id INTEGER, launch INTEGER, unit TEXT, pipe TEXT, name "
                                  "TEXT, kind TEXT, start_cycle INTEGER,"
                                  "end_cycle INTEGER, cycles INTEGER, slack INTEGER, on_path INTEGER, bytes "
                                  "INTEGER, pc TEXT, location TEXT,"
                                  "source TEXT)";

/* In rows. */
enum { FETCH_AHEAD = 8 };

enum scan { SCAN_ALL, SCAN_ID, SCAN_UNIT, SCAN_SORTED };

struct table {
    sqlite3_vtab base;
    struct opened *opened;
    struct cells cells;
};

struct cursor {
    sqlite3_vtab_cursor base;
    struct opened *opened;
    struct opened_unit *unit; /* NULL at the end */
    int64_t index;
    enum scan scan;
    char *wanted; /* the unit's name */
    const struct cells *cells;
    /* Of a sorted scan: */
    const struct cell **sorted;
    size_t cell_count, cell, position;
};

static int connect_table(sqlite3 *database, void *opened, int count, const char *const *arguments,
                         sqlite3_vtab **out, char **message)
{
    struct table *table = xcalloc(1, sizeof(*table));

    (void)count, (void)arguments, (void)message;
    table->opened = opened;
    cells_make(&table->cells, opened);
    *out = &table->base;
    return sqlite3_declare_vtab(database, declaration);
}

static int disconnect_table(sqlite3_vtab *table)
{
    cells_free(&((struct table *)table)->cells);
    free(table);
    return SQLITE_OK;
}

static bool is_equality(sqlite3_index_info *info, int number)
{
    return info->aConstraint[number].usable && info->aConstraint[number].op == SQLITE_INDEX_CONSTRAINT_EQ &&
           sqlite3_stricmp(sqlite3_vtab_collation(info, number), "BINARY") == 0;
}

/* A sorted scan goes cell by cell, so it tests the kind once for each, and SQLite need not for each row. */
static void offer_kind(sqlite3_index_info *info)
{
    for (int i = 0; i < info->nConstraint; i++) {
        if (info->aConstraint[i].iColumn == KIND && is_equality(info, i)) {
            info->aConstraintUsage[i].argvIndex = info->aConstraintUsage[i].omit = 1;
            return;
        }
    }
}

static void offer_order(sqlite3_index_info *info)
{
    struct text order = {0};

    for (int i = 0; i < info->nOrderBy; i++)
        if (!cells_decide(info->aOrderBy[i].iColumn))
            return;
    for (int i = 0; i < info->nOrderBy; i++)
        text_addf(&order, "%c", (info->aOrderBy[i].desc ? 'A' : 'a') + info->aOrderBy[i].iColumn);
    info->idxNum = SCAN_SORTED;
    info->idxStr = sqlite3_mprintf("%s", text_string(&order));
    info->needToFreeIdxStr = info->orderByConsumed = true;
    text_free(&order);
    offer_kind(info);
}

/* SQLite still checks each row against the id or the unit, so such a scan may give too many rows. */
static int choose_scan(sqlite3_vtab *base, sqlite3_index_info *info)
{
    const struct opened *opened = ((struct table *)base)->opened;
    const struct opened_unit *last =
        opened->units.count ? &opened->units.items[opened->units.count - 1] : NULL;
    int chosen = -1;

    info->estimatedRows = last ? last->first_id + last->count : 1;
    for (int i = 0; i < info->nConstraint; i++) {
        int column = info->aConstraint[i].iColumn;

        if (info->idxNum == SCAN_ID || (column != ID && column != UNIT) || !is_equality(info, i))
            continue;
        info->idxNum = column == ID ? SCAN_ID : SCAN_UNIT;
        chosen = i;
    }
    if (chosen >= 0) {
        info->aConstraintUsage[chosen].argvIndex = 1;
        info->estimatedRows =
            info->idxNum == SCAN_ID ? 1 : 1 + info->estimatedRows / max64(1, (int64_t)opened->units.count);
    } else if (info->nOrderBy) {
        offer_order(info);
    }
    info->estimatedCost = (double)info->estimatedRows;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **out)
{
    struct cursor *cursor = xcalloc(1, sizeof(*cursor));

    cursor->opened = ((struct table *)table)->opened;
    cursor->cells = &((struct table *)table)->cells;
    *out = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
    free(((struct cursor *)base)->wanted);
    free((void *)((struct cursor *)base)->sorted);
    free(base);
    return SQLITE_OK;
}

static void go_to_unit(struct cursor *cursor, size_t first)
{
    cursor->unit = NULL;
    cursor->index = 0;
    for (size_t i = first; i < cursor->opened->units.count && !cursor->unit; i++) {
        struct opened_unit *unit = &cursor->opened->units.items[i];
        if (unit->count && (cursor->scan == SCAN_ALL || same(opened_track(unit)->unit->name, cursor->wanted)))
            cursor->unit = unit;
    }
}

/* A site's executions lie far apart, so without this each row would wait for memory. */
static inline __attribute__((always_inline)) void fetch_early(const struct opened_unit *unit, uint32_t index)
{
    __builtin_prefetch(&opened_track(unit)->unit->instructions.items[index]);
    if (unit->slack)
        __builtin_prefetch(&unit->slack[index]);
}

static void go_to_cell(struct cursor *cursor, size_t number, size_t position)
{
    const struct cell *cell = number < cursor->cell_count ? cursor->sorted[number] : NULL;

    cursor->cell = number;
    cursor->position = position;
    cursor->unit = cell ? cell->unit : NULL;
    cursor->index = cell ? cell->indexes[position] : 0;
    if (cell && position + FETCH_AHEAD < cell->count)
        fetch_early(cell->unit, cell->indexes[position + FETCH_AHEAD]);
}

/* `kind` may be NULL, for all. */
static void choose_cells(struct cursor *cursor, const char *order, sqlite3_value *kind)
{
    struct slice wanted = {0};

    if (kind && sqlite3_value_type(kind) == SQLITE_TEXT)
        wanted = (struct slice){(const char *)sqlite3_value_text(kind), (size_t)sqlite3_value_bytes(kind)};
    free((void *)cursor->sorted);
    cursor->sorted = cells_sort(cursor->cells, order);
    cursor->cell_count = 0;
    for (size_t i = 0; i < cursor->cells->list.count; i++)
        if (!kind || slice_is(wanted, cell_text(cursor->sorted[i], KIND)))
            cursor->sorted[cursor->cell_count++] = cursor->sorted[i];
}

static int start_scan(sqlite3_vtab_cursor *base, int scan, const char *order, int count,
                      sqlite3_value **values)
{
    struct cursor *cursor = (struct cursor *)base;
    const char *wanted = scan == SCAN_UNIT ? (const char *)sqlite3_value_text(values[0]) : NULL;

    cursor->scan = (enum scan)scan;
    free(cursor->wanted);
    cursor->wanted = wanted ? xstrdup(wanted) : NULL;
    if (scan == SCAN_SORTED) {
        choose_cells(cursor, order, count ? values[0] : NULL);
        go_to_cell(cursor, 0, 0);
        return SQLITE_OK;
    }
    if (scan != SCAN_ID) {
        go_to_unit(cursor, 0);
        return SQLITE_OK;
    }
    cursor->unit = opened_find(cursor->opened, sqlite3_value_int64(values[0]));
    cursor->index = cursor->unit ? sqlite3_value_int64(values[0]) - cursor->unit->first_id : 0;
    return SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *base)
{
    struct cursor *cursor = (struct cursor *)base;

    if (cursor->scan == SCAN_ID)
        cursor->unit = NULL;
    else if (cursor->scan == SCAN_SORTED && cursor->position + 1 < cursor->sorted[cursor->cell]->count)
        go_to_cell(cursor, cursor->cell, cursor->position + 1);
    else if (cursor->scan == SCAN_SORTED)
        go_to_cell(cursor, cursor->cell + 1, 0);
    else if (++cursor->index == cursor->unit->count)
        go_to_unit(cursor, (size_t)(cursor->unit - cursor->opened->units.items) + 1);
    return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
    return !((struct cursor *)base)->unit;
}

static int row_id(sqlite3_vtab_cursor *base, sqlite3_int64 *out)
{
    const struct cursor *cursor = (struct cursor *)base;

    *out = cursor->unit->first_id + cursor->index;
    return SQLITE_OK;
}

/* Negative for unknown. */
static int64_t number_of(struct cursor *cursor, const struct instruction *instruction, enum column column)
{
    switch (column) {
    case ID:
        return cursor->unit->first_id + cursor->index;
    case LAUNCH:
        return cursor->unit->launch;
    case START:
        return instruction->start;
    case END:
        return instruction->end;
    case CYCLES:
        return instruction->end - instruction->start;
    case SLACK:
        return opened_slack(cursor->opened, cursor->unit, (uint32_t)cursor->index);
    case ON_PATH:
        return opened_on_path(cursor->unit, (uint32_t)cursor->index);
    default:
        return operands_of(cursor->unit->analysis->launch, instruction)->bytes;
    }
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column)
{
    struct cursor *cursor = (struct cursor *)base;
    const struct instruction *instruction =
        &opened_track(cursor->unit)->unit->instructions.items[cursor->index];

    if (cells_decide(column) && column != LAUNCH) {
        const uint32_t *by_site = cursor->cells->by_site.items[cursor->unit - cursor->opened->units.items];
        const struct cell *cell = &cursor->cells->list.items[by_site[instruction->site]];
        sqlite3_result_text(context, cell_text(cell, (enum column)column), -1, SQLITE_STATIC);
    } else {
        int64_t number = number_of(cursor, instruction, (enum column)column);
        if (number >= 0)
            sqlite3_result_int64(context, number);
    }
    return SQLITE_OK;
}

int instructions_table_register(sqlite3 *database, const char *name, struct opened *opened)
{
    static const sqlite3_module module = {
        .xConnect = connect_table,
        .xBestIndex = choose_scan,
        .xDisconnect = disconnect_table,
        .xOpen = open_cursor,
        .xClose = close_cursor,
        .xFilter = start_scan,
        .xNext = next_row,
        .xEof = is_at_end,
        .xColumn = read_column,
        .xRowid = row_id,
    };

    return sqlite3_create_module(database, name, &module, opened);
}
