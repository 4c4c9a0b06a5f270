#include "common/grammar/control_types.h"
#include "service/elements/select/slug.h"
#include "tests/unit/testing.h"

#include <string.h>

static const char *slug_of(int type, const char *automation_id, const char *name)
{
    static char slug[SLUG_SIZE];
    slug_format(type, automation_id, name, 0x1A2B, slug);
    return slug;
}

TEST(the_hash_is_that_of_winapp_ui)
{
    assert_int_equal(slug_hash((int[]){42, 1000}, 2), 0x48CF);
    assert_int_equal(slug_hash(NULL, 0), 0);
    assert_int_equal(slug_hash((int[]){-1}, 1), 17 * 31 - 1);
}

TEST(the_name_is_the_id_or_else_the_name_squeezed)
{
    assert_string_equal(slug_of(CONTROL_BUTTON, "Save_As", "Other"), "btn-saveas-1a2b");
    assert_string_equal(slug_of(CONTROL_EDIT, "--", "Caf\xc3\xa9 2"), "txt-caf2-1a2b");
    assert_string_equal(slug_of(CONTROL_TEXT, "", "A rather long label indeed"), "lbl-aratherlonglabe-1a2b");
    assert_string_equal(slug_of(CONTROL_PANE, "", "\xe6\x97\xa5"), "pn-1a2b");
    assert_string_equal(slug_of(60000, "", ""), "elm-1a2b");
}

TEST(only_a_known_prefix_and_four_lowercase_digits_make_a_slug)
{
    static const char *const texts[] = {"",         "btn",           "btn-",         "-1a2b",          "btn-save",
                                        "xyz-1a2b", "btn-save-1A2B", "btn-save-1a2", "btn-save-1a2b3", "BTN-1a2b"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_false(slug_recognize(texts[i]));
    assert_true(slug_recognize("btn-1a2b"));
    assert_true(slug_recognize("btn-save-as-1a2b"));
}

TEST(a_namesake_is_told_from_a_stranger)
{
    assert_int_equal(slug_compare("btn-save-1a2b", "btn-save-ffff"), SLUG_NAMESAKE);
    assert_int_equal(slug_compare("btn-save-1a2b", "btn-saveas-1a2b"), SLUG_RENAMED);
    assert_int_equal(slug_compare("btn-saveas-1a2b", "btn-1a2b"), SLUG_RENAMED);
    assert_int_equal(slug_compare("btn-save-1a2b", "txt-save-1a2b"), SLUG_DIFFERS);
    assert_int_equal(slug_compare("btn-1a2b", "btn-save-1a2b"), SLUG_SAME);
    assert_int_equal(slug_compare("btn-1a2b", "btn-save-ffff"), SLUG_DIFFERS);
}

TEST(any_element_is_found_by_its_own_slug)
{
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        char name[40] = "", slug[SLUG_SIZE];
        for (uint32_t i = random_below(&seed, sizeof name); i-- > 0;)
            name[i] = (char)(1 + random_below(&seed, 255));
        slug_format(CONTROL_BUTTON + (int)random_below(&seed, 45), "", name, (uint16_t)random_below(&seed, 0x10000),
                    slug);
        assert_true(slug_recognize(slug));
        assert_int_equal(slug_compare(slug, slug), SLUG_SAME);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_that_of_winapp_ui),
        cmocka_unit_test(the_name_is_the_id_or_else_the_name_squeezed),
        cmocka_unit_test(only_a_known_prefix_and_four_lowercase_digits_make_a_slug),
        cmocka_unit_test(a_namesake_is_told_from_a_stranger),
        cmocka_unit_test(any_element_is_found_by_its_own_slug),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
