/* A verb that is declared here alone, to show what follows from a declaration. */
#include "common/declare/arguments.h"
#include "common/verbs/shared_results.h"
#include "tests/unit/testing.h"

/* The tables of the shared shapes are in the product, and only those below are defined here. */
#include "common/declare/tables.h"

/* clang-format off */
#define SAMPLE_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(INTEGER, step_count, "step-count", .max = 9, .fallback = "3", .help = "") \
    OPTION(LARGE, ticket, "ticket", .max = 9e15, .help = "") \
    OPTION(WORD, side, "side", .words = "left|far-right", .help = "") \
    OPTION(FLAG, twice, "double", .help = "")
#define SAMPLE_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(FILLED, title, MAYBE) \
    FIELD(FLAG, found, ALWAYS) \
    FIELD(FLAG, rare, MAYBE) \
    FIELD(SOME, origin_x, MAYBE) \
    FIELD(INLINE(shown_point), at, MAYBE) \
    FIELD(OBJECT(shown_point), holder, OR_NULL) \
    FIELD(LIST(shown_point), points, BULKY) \
    FIELD(TEXT, secret, UNSENT)
VERB_TYPES(sample, SAMPLE_OPTIONS, SAMPLE_RESULT);
VERB(sample, .name = "sample", .mode = MODE_OBSERVE, .traits = VERB_APP, .example = "sample");
/* clang-format on */

static void assert_json(cJSON *json, const char *expected)
{
    struct buffer written = {0};
    json_write(&written, json, JSON_WIRE);
    assert_string_equal(written.data, expected);
    buffer_free(&written);
    cJSON_Delete(json);
}

TEST(arguments_decode_into_the_struct_with_their_defaults)
{
    struct arena arena = {0};
    struct error error;
    cJSON *json = cJSON_Parse(
        "{\"window\":4294967295,\"selector\":\"OK\",\"ticket\":8000000000,\"side\":\"Far_Right\",\"double\":true}");
    assert_true(arguments_validate(&sample_verb, json, false, &error));
    const struct sample_args *args = arguments_decode(&sample_verb, json, &arena);
    assert_int_equal((intptr_t)args->common.window.handle, -1);
    assert_string_equal(args->common.selector, "OK");
    assert_int_equal(args->ticket, 8000000000);
    assert_string_equal(args->side, "far-right");
    assert_true(args->twice && args->given.twice);
    assert_int_equal(args->step_count, 3);
    assert_false(args->given.step_count);
    assert_int_equal(args->common.request_timeout, 20000);
    arena_free(&arena);
    cJSON_Delete(json);
}

TEST(a_result_gives_its_members_in_order_and_leaves_out_what_is_absent)
{
    struct shown_point point = {1, -2};
    struct sample_result result = {.element_id = "a", .title = "", .secret = "s"};
    assert_json(shape_to_json(&sample_result_shape, &result),
                "{\"elementId\":\"a\",\"found\":false,\"holder\":null,\"points\":[]}");
    result = (struct sample_result){"a", "t", true, true, some(0), &point, &point, {&point, 1}};
    assert_json(shape_to_json(&sample_result_shape, &result),
                "{\"elementId\":\"a\",\"title\":\"t\",\"found\":true,\"rare\":true,\"originX\":0,\"x\":1,\"y\":-2,"
                "\"holder\":{\"x\":1,\"y\":-2},\"points\":[{\"x\":1,\"y\":-2}]}");
}

static void gather(void *items, const char *list, cJSON *item)
{
    assert_string_equal(list, "points");
    cJSON_AddItemToArray(items, item);
}

TEST(a_bulky_list_is_streamed_and_keeps_its_place)
{
    struct shown_point points[] = {{1, 2}, {3, 4}};
    struct sample_result result = {.points = {points, 2}};
    cJSON *items = cJSON_CreateArray();
    assert_json(shape_write(&sample_result_shape, &result, cJSON_CreateObject(), &(struct item_stream){gather, items}),
                "{\"found\":false,\"holder\":null,\"points\":[]}");
    assert_json(items, "[{\"x\":1,\"y\":2},{\"x\":3,\"y\":4}]");
}

TEST(two_results_are_equal_if_their_json_is)
{
    struct sample_result a = {.title = "", .secret = "one"}, b = {.secret = "two"};
    assert_true(shape_equal(&sample_result_shape, &a, &b));
    b.origin_x = some(0);
    assert_false(shape_equal(&sample_result_shape, &a, &b));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_decode_into_the_struct_with_their_defaults),
        cmocka_unit_test(a_result_gives_its_members_in_order_and_leaves_out_what_is_absent),
        cmocka_unit_test(a_bulky_list_is_streamed_and_keeps_its_place),
        cmocka_unit_test(two_results_are_equal_if_their_json_is),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
