/* The store stays bounded, knows what it has forgotten, and opens what earlier releases wrote. */
#include "common/base/text.h"
#include "service/store/journal.h"
#include "service/store/store.h"
#include "tests/unit/testing.h"

#include <stdio.h>
#include <string.h>

static struct database database;

static void open_database(void)
{
    database_open(&database, ":memory:");
    assert_int_equal(database.refusal.code, ERR_NONE);
}

static int64_t ask(const char *sql)
{
    struct error error;
    assert_true(database_commit(&database, &error));
    return database_integer(&database, database_query(&database, sql, ""));
}

static void add_history(int first, int count)
{
    for (int number = first; number < first + count; number++) {
        struct stored_owner owner = {.kind = OWNER_ANONYMOUS};
        digest_of(&number, sizeof number, owner.key);
        store_write_owner(&database, &owner, &(struct turn_owner){0});
        store_write_dispatch(&database, owner.key);
        journal_write(&database, "command", cJSON_CreateObject());
    }
}

TEST(a_full_store_stops_growing_and_keeps_its_named_owners)
{
    struct stored_owner named = {.kind = OWNER_EXPLICIT}, again = {0};
    struct turn_owner turn = {.last_turn = 7};
    open_database();
    store_write_owner(&database, &named, &turn);
    add_history(0, JOURNAL_KEPT_ENTRIES + 10000);
    int64_t pages = ask("PRAGMA page_count");
    add_history(JOURNAL_KEPT_ENTRIES + 10000, JOURNAL_KEPT_ENTRIES);
    assert_true(ask("PRAGMA page_count") <= pages + pages / 20);
    assert_int_equal(ask("SELECT count(*) FROM journal"), JOURNAL_KEPT_ENTRIES);
    assert_true(ask("SELECT count(*) FROM owners") <= STORE_KEPT_OWNERS + 100);
    assert_true(store_read_owner(&database, &again, &turn));
    assert_int_equal(again.number, named.number);
    database_close(&database);
}

TEST(a_pruned_dispatch_is_known_to_be_forgotten)
{
    int first = 0;
    uint8_t key[DIGEST_SIZE];
    digest_of(&first, sizeof first, key);
    open_database();
    add_history(0, STORE_KEPT_DISPATCHES);
    assert_true(store_was_dispatched(&database, key));
    assert_false(store_forgot_since(&database, 0));
    add_history(STORE_KEPT_DISPATCHES, 1);
    assert_false(store_was_dispatched(&database, key));
    assert_true(store_forgot_since(&database, 0));
    assert_false(store_forgot_since(&database, 1));
    database_close(&database);
}

/* For the caller to free. */
static char *copy_released_store(void)
{
    char folder[MAX_PATH];
    GetTempPathA(sizeof folder, folder);
    char *path = text_format("%sstore-%lu-%llu.db", folder, GetCurrentProcessId(), GetTickCount64());
    assert_true(CopyFileA("tests/fixtures/stores/format-1.db", path, FALSE));
    return path;
}

static void digest_of_file(const char *path, uint8_t digest[DIGEST_SIZE])
{
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    digest_of(bytes, fread(bytes, 1, sizeof bytes, file), digest);
    fclose(file);
}

TEST(a_store_of_format_1_opens_whole)
{
    char *path = copy_released_store();
    for (int opening = 0; opening < 2; opening++) {
        struct stored_turn turn;
        struct turn_owner standing;
        database_open(&database, path);
        assert_int_equal(database.refusal.code, ERR_NONE);
        assert_false(database.rebuilt);
        assert_int_equal(ask("PRAGMA user_version"), 2);
        store_read_turn(&database, &turn);
        assert_true(turn.record.paused_until == TURN_NEVER && turn.record.held_until > turn.record.started);
        assert_true(store_read_owner(&database, &(struct stored_owner){.number = turn.holder}, &standing));
        assert_int_equal(standing.last_turn, 2);
        assert_int_equal(store_mark(&database), 2);

        cJSON *entries = journal_read(&database, 0, 100);
        assert_int_equal(cJSON_GetArraySize(entries), 9 + opening);
        assert_string_equal(json_text(cJSON_GetArrayItem(entries, 5), "error"), "element_not_found");
        cJSON_Delete(entries);
        assert_int_equal(store_read_setting(&database, "max-turn-sec", 0), opening * 60);
        store_write_setting(&database, "max-turn-sec", 60);
        journal_write(&database, "configured", cJSON_CreateObject());
        assert_int_equal(ask("SELECT count(*) FROM settings"), 1);
        database_close(&database);
    }
    remove(path);
    free(path);
}

TEST(a_migration_that_fails_leaves_the_file_untouched)
{
    char *path = copy_released_store();
    uint8_t before[DIGEST_SIZE], after[DIGEST_SIZE];
    sqlite3 *meddler;
    /* The migration's last statement fails, after the others have run. */
    assert_int_equal(sqlite3_open(path, &meddler), SQLITE_OK);
    assert_int_equal(sqlite3_exec(meddler, "ALTER TABLE journal ADD COLUMN personMs", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(meddler);
    digest_of_file(path, before);

    database_open(&database, path);
    assert_non_null(strstr(database.refusal.message, "duplicate column"));
    assert_false(database.rebuilt);
    database_close(&database);
    digest_of_file(path, after);
    assert_memory_equal(before, after, DIGEST_SIZE);

    assert_int_equal(sqlite3_open(path, &meddler), SQLITE_OK);
    assert_int_equal(sqlite3_exec(meddler, "SELECT * FROM settings", NULL, NULL, NULL), SQLITE_ERROR);
    sqlite3_close(meddler);
    remove(path);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_store_stops_growing_and_keeps_its_named_owners),
        cmocka_unit_test(a_pruned_dispatch_is_known_to_be_forgotten),
        cmocka_unit_test(a_store_of_format_1_opens_whole),
        cmocka_unit_test(a_migration_that_fails_leaves_the_file_untouched),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
