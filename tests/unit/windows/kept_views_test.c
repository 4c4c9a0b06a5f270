/* The broker's views stay bounded, and no owner pushes out another's. */
#include "service/broker/kept_views.h"
#include "tests/unit/testing.h"

#include <stdbool.h>
#include <stdio.h>

static struct kept_view *views;

static void put(int owner, int window, unsigned long pid)
{
    uint8_t key[DIGEST_SIZE];
    char name[16];
    digest_of(&owner, sizeof owner, key);
    snprintf(name, sizeof name, "%d", window);
    struct kept_view *view = kept_view_new(key, name, "bytes", 5);
    view->target_pid = pid;
    kept_views_put(&views, view);
}

static bool has(int owner, const char *window)
{
    uint8_t key[DIGEST_SIZE];
    digest_of(&owner, sizeof owner, key);
    return kept_views_find(&views, key, window) != NULL;
}

static int count_views(void)
{
    int count = 0;
    for (const struct kept_view *view = views; view; view = view->older)
        count++;
    return count;
}

TEST(an_owner_of_many_views_makes_room_from_its_own)
{
    put(1, 0, 7);
    put(1, 0, 7);
    for (int window = 0; window < 2 * KEPT_VIEWS_LIMIT; window++)
        put(2, window, 8);
    assert_true(has(1, "0"));
    assert_false(has(2, "0"));
    assert_int_equal(count_views(), 1 + KEPT_VIEWS_LIMIT / KEPT_VIEWS_SHARES);
    kept_views_forget(&views, 8);
    assert_int_equal(count_views(), 1);

    for (int owner = 0; owner < 2 * KEPT_VIEWS_LIMIT; owner++)
        put(owner, 0, 7);
    assert_int_equal(count_views(), KEPT_VIEWS_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_owner_of_many_views_makes_room_from_its_own),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
