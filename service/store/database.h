/* The SQLite file itself: opening, migrating, and running statements in one rolling transaction. */
#pragma once

#include "common/base/error.h"
#include "service/digest.h"

#include <sqlite3.h>
#include <stdint.h>

enum {
    DATABASE_MAX_STATEMENTS = 48
};

struct database {
    sqlite3 *handle;
    char *path;
    bool rebuilt;         /* a corrupt file was set aside */
    struct error refusal; /* why this is only a scratch database in memory; ERR_NONE for the real one */
    int failure;          /* the first error since the last commit */
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[DATABASE_MAX_STATEMENTS];
};

/* Always leaves a usable database: where the file cannot be used, one in memory, with `refusal` set. */
void database_open(struct database *database, const char *path);
void database_open_scratch(struct database *database, const struct error *refusal);
void database_close(struct database *database);

/* Moves the file and its log out of the way, for a person to look at. */
void database_set_aside(const char *path);

/*
 * Prepares a statement, once for each `sql` pointer, and binds one argument for each letter of `types`:
 * i for int64_t, t for text (or NULL), d for a digest. Step it with database_row() until that returns false.
 */
sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...);
bool database_row(struct database *database, sqlite3_stmt *statement);

/* The first column of the only row, or 0. */
int64_t database_integer(struct database *database, sqlite3_stmt *statement);

/* Runs a change inside the open transaction, beginning one if need be. */
void database_change(struct database *database, sqlite3_stmt *statement);

/* False if any change since the last commit failed; all of them are then undone. */
bool database_commit(struct database *database, struct error *error);
