#include "common/base/json.h"
#include "common/base/text.h"
#include "tests/unit/testing.h"

#include <string.h>

static void assert_written(const char *source, enum json_style style, const char *expected)
{
    struct error error;
    struct buffer out = {0};
    cJSON *value = json_parse(source, strlen(source), &error);
    assert_non_null(value);
    json_write(&out, value, style);
    assert_string_equal(out.data, expected);
    buffer_free(&out);
    cJSON_Delete(value);
}

static void assert_refused(const char *source, size_t size, const char *reason)
{
    struct error error;
    assert_null(json_parse(source, size, &error));
    assert_int_equal(error.code, ERR_INVALID_REQUEST);
    assert_non_null(strstr(error.message, reason));
}

TEST(output_is_ascii_and_the_wire_is_not)
{
    const char *source = "[\"é\\\"<😀\\n\\\\\",-3,0.5,null]";
    assert_written(source, JSON_COMPACT, "[\"\\u00E9\\u0022\\u003C\\uD83D\\uDE00\\n\\\\\",-3,0.5,null]");
    assert_written(source, JSON_WIRE, source);
}

TEST(indentation_is_two_spaces)
{
    assert_written("{\"a\":[1,{}],\"b\":[]}", JSON_INDENTED, "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}");
}

TEST(text_that_would_be_misread_is_refused)
{
    assert_refused("\"a\\u0000b\"", 10, "NUL");
    assert_refused("\"a\0b\"", 5, "UTF-8");
    assert_refused("\"\xC0\x80\"", 4, "UTF-8");
    assert_refused("{} x", 4, "not valid JSON");
    assert_written("\"\\\\u0000\"", JSON_WIRE, "\"\\\\u0000\"");
}

TEST(nesting_stops_at_64)
{
    struct buffer nested = {0};
    buffer_repeat(&nested, '[', 64);
    buffer_repeat(&nested, ']', 64);
    assert_written(nested.data, JSON_WIRE, nested.data);
    char *deeper = text_format("[%s]", nested.data);
    assert_refused(deeper, strlen(deeper), "64 levels");
    free(deeper);
    buffer_free(&nested);
}

TEST(a_line_shows_control_characters_and_is_cut_between_characters)
{
    struct buffer line = {0};
    text_add_line(&line, "a\r\n\t\x1b[2J日本語", 8);
    assert_string_equal(line.data, "a↵→\xEF\xBF\xBD[2J日…");
    buffer_free(&line);

    char cut[] = "a日";
    cut[3] = '\0';
    text_mend_end(cut);
    assert_string_equal(cut, "a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(output_is_ascii_and_the_wire_is_not),
        cmocka_unit_test(indentation_is_two_spaces),
        cmocka_unit_test(text_that_would_be_misread_is_refused),
        cmocka_unit_test(nesting_stops_at_64),
        cmocka_unit_test(a_line_shows_control_characters_and_is_cut_between_characters),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
