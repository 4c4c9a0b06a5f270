#include "service/store/database.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"

#include <stdlib.h>

/* NULL past the last one. */
static HRSRC find_migration(int64_t version)
{
    return version > 0 && version < 0xFFFF ? FindResourceW(NULL, MAKEINTRESOURCEW(version), L"MIGRATION") : NULL;
}

static int execute(struct database *database, const char *sql)
{
    return sqlite3_exec(database->handle, sql, NULL, NULL, NULL);
}

static bool is_damage(int status)
{
    return status == SQLITE_CORRUPT || status == SQLITE_NOTADB;
}

/* All the steps are one transaction, so a failure leaves the format that was there. */
static int migrate(struct database *database, int64_t version)
{
    if (!find_migration(version + 1))
        return SQLITE_OK;
    struct buffer script = {0};
    buffer_add(&script, "BEGIN;");
    for (; find_migration(version + 1); version++) {
        HRSRC step = find_migration(version + 1);
        buffer_append(&script, LockResource(LoadResource(NULL, step)), SizeofResource(NULL, step));
    }
    buffer_printf(&script, "PRAGMA user_version = %lld; COMMIT", (long long)version);
    int status = execute(database, script.data);
    buffer_free(&script);
    return status;
}

static int expect_one(struct database *database, const char *query)
{
    if (database_integer(database, database_query(database, query, "")) == 1)
        return SQLITE_OK;
    return database->failure ? database->failure : SQLITE_CORRUPT;
}

/* SQLITE_SCHEMA stands for a format that is newer than this program. */
static int connect_to(struct database *database, const char *path)
{
    int status = sqlite3_open_v2(path, &database->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL);
    if (status != SQLITE_OK)
        return status;
    /* A broker that has just died may hold its locks a moment longer. */
    sqlite3_busy_timeout(database->handle, 2000);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    execute(database, "PRAGMA locking_mode = EXCLUSIVE");
    int64_t version = database_integer(database, database_query(database, "PRAGMA user_version", ""));
    if (database->failure)
        return database->failure;
    if (version && !find_migration(version))
        return SQLITE_SCHEMA;
    status = expect_one(database, "SELECT min(quick_check = 'ok') FROM pragma_quick_check");

    /*
     * A commit must outlive this process, not the machine: when that goes down, so does every client that could
     * resend. Flushing would stall the one broker thread, and a file torn by a power cut is rebuilt.
     */
    if (status == SQLITE_OK)
        status = execute(database, "PRAGMA synchronous = OFF");
    if (status == SQLITE_OK)
        status = migrate(database, version);
    if (status == SQLITE_OK)
        status = expect_one(database, "SELECT count(*) FROM turn");
    if (status != SQLITE_OK)
        return status;
    /* Up to here a failure has written nothing, and closing does not fold the log into the file. */
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return execute(database, "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 256");
}

void database_set_aside(const char *path)
{
    static const char *const suffixes[] = {"-wal", "-journal", ""};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char *names[] = {text_format("%s%s", path, suffixes[i]), text_format("%s.corrupt%s", path, suffixes[i])};
        wchar_t *from = wide_from_text(names[0]), *to = wide_from_text(names[1]);
        DeleteFileW(to);
        MoveFileW(from, to);
        free(from);
        free(to);
        free(names[0]);
        free(names[1]);
    }
}

void database_open_scratch(struct database *database, const struct error *refusal)
{
    *database = (struct database){.refusal = *refusal};
    connect_to(database, ":memory:");
}

void database_open(struct database *database, const char *path)
{
    *database = (struct database){0};
    int status = connect_to(database, path);
    if (is_damage(status)) {
        database_close(database);
        database_set_aside(path);
        database->rebuilt = true;
        status = connect_to(database, path);
    }
    if (status == SQLITE_OK) {
        database->path = text_copy(path);
        return;
    }

    struct error refusal;
    if (status == SQLITE_SCHEMA) {
        error_set(&refusal, ERR_COORDINATION_UNAVAILABLE, "%s was written by a newer winapp-ui.", path);
        error_hint(&refusal, "Upgrade winapp-ui, or run 'winapp-ui broker stop' and move that file away.");
    } else if (status == SQLITE_ERROR) {
        error_set(&refusal, ERR_COORDINATION_UNAVAILABLE, "%s cannot be brought to this version's format: %s.", path,
                  sqlite3_errmsg(database->handle));
        error_hint(&refusal, "It was not changed. Run 'winapp-ui broker stop' and move that file away.");
    } else {
        error_set(&refusal, ERR_COORDINATION_UNAVAILABLE, "Cannot open %s: %s.", path, sqlite3_errstr(status));
        error_hint(&refusal, "Fix that, then run 'winapp-ui broker stop' and try again.");
    }
    database_close(database);
    database_open_scratch(database, &refusal);
}

void database_close(struct database *database)
{
    for (size_t i = 0; i < DATABASE_MAX_STATEMENTS; i++)
        sqlite3_finalize(database->statements[i].prepared);
    sqlite3_close(database->handle);
    free(database->path);
    *database = (struct database){0};
}

static void note_failure(struct database *database, int status)
{
    if (!database->failure)
        database->failure = status;
}

static sqlite3_stmt *prepare(struct database *database, const char *sql)
{
    size_t slot = 0;
    while (database->statements[slot].sql && database->statements[slot].sql != sql)
        if (++slot == DATABASE_MAX_STATEMENTS)
            abort();
    database->statements[slot].sql = sql;
    sqlite3_stmt **prepared = &database->statements[slot].prepared;
    if (!*prepared)
        note_failure(database, sqlite3_prepare_v2(database->handle, sql, -1, prepared, NULL));
    return *prepared;
}

sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement = prepare(database, sql);
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; statement && types[i]; i++) {
        if (types[i] == 'i')
            sqlite3_bind_int64(statement, i + 1, va_arg(arguments, int64_t));
        else if (types[i] == 't')
            sqlite3_bind_text(statement, i + 1, va_arg(arguments, const char *), -1, SQLITE_STATIC);
        else
            sqlite3_bind_blob(statement, i + 1, va_arg(arguments, const void *), DIGEST_SIZE, SQLITE_STATIC);
    }
    va_end(arguments);
    return statement;
}

bool database_row(struct database *database, sqlite3_stmt *statement)
{
    if (!statement)
        return false;
    int status = sqlite3_step(statement);
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        note_failure(database, status);
    sqlite3_reset(statement);
    return false;
}

int64_t database_integer(struct database *database, sqlite3_stmt *statement)
{
    int64_t value = 0;
    while (database_row(database, statement))
        value = sqlite3_column_int64(statement, 0);
    return value;
}

void database_change(struct database *database, sqlite3_stmt *statement)
{
    if (sqlite3_get_autocommit(database->handle))
        database_row(database, prepare(database, "BEGIN"));
    database_row(database, statement);
}

bool database_commit(struct database *database, struct error *error)
{
    if (!database->failure && !sqlite3_get_autocommit(database->handle))
        database_row(database, prepare(database, "COMMIT"));
    int status = database->failure;
    if (!status)
        return true;
    database->failure = SQLITE_OK;
    execute(database, "ROLLBACK");
    error_set(error, ERR_COORDINATION_UNAVAILABLE, "The broker cannot record the command, so it was not run: %s.",
              sqlite3_errstr(status));
    return error_hint(error, is_damage(status) ? "Run 'winapp-ui broker stop'; the next broker rebuilds its store."
                                               : "Free some space on the disk that holds the state folder.");
}
