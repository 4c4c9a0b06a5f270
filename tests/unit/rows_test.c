#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/grammar/rows.h"
#include "service/elements/text_span.h"
#include "service/views/csv.h"
#include "tests/unit/testing.h"

#include <string.h>

typedef bool splitter(struct arena *arena, const char *text, struct texts *parts, struct error *error);

/* `expected` has the parts between bars, or is NULL for a refusal. */
static void assert_splits(splitter *split, const char *text, const char *expected)
{
    struct arena arena = {0};
    struct buffer joined = {0};
    struct texts parts;
    struct error error;
    assert_int_equal(split(&arena, text, &parts, &error), expected != NULL);
    for (size_t i = 0; expected && i < parts.count; i++)
        buffer_printf(&joined, "%s%s", i ? "|" : "", parts.items[i]);
    assert_string_equal(buffer_text(&joined), expected ? expected : "");
    buffer_free(&joined);
    arena_free(&arena);
}

TEST(a_path_splits_only_at_an_arrow_between_spaces)
{
    assert_splits(path_parse, "File > Export  >  As CSV", "File|Export|As CSV");
    assert_splits(path_parse, "a>b > c >= d", "a>b|c >= d");
    assert_splits(path_parse, "Sort > \"A > Z\" > \"say \"\"hi\"\"\"", "Sort|A > Z|say \"hi\"");
    assert_splits(path_parse, "\"Quoted\" start > 5\" disk", "\"Quoted\" start|5\" disk");
    assert_splits(path_parse, "File >  > Save", NULL);
    assert_splits(path_parse, "File > ", NULL);
    assert_splits(path_parse, "", NULL);
}

TEST(a_spelled_path_parses_back)
{
    struct arena arena = {0};
    const char *steps[] = {"Sort", "A > Z", "\"x\"", " y "};
    assert_splits(path_parse, path_spell(&arena, &(struct texts){steps, 4}, 4), "Sort|A > Z|\"x\"| y ");
    arena_free(&arena);
}

TEST(columns_split_at_commas)
{
    assert_splits(columns_parse, "Part, 3,\"Last, First\"", "Part|3|Last, First");
    assert_splits(columns_parse, "Part,,Units", NULL);
}

TEST(a_row_is_a_number_from_one_or_a_condition)
{
    struct arena arena = {0};
    struct condition condition;
    struct error error;
    int number;
    assert_true(row_parse(&arena, "12", &number, &condition, &error));
    assert_int_equal(number, 12);
    assert_true(row_parse(&arena, "Formula = a=b", &number, &condition, &error));
    assert_int_equal(number, 0);
    assert_string_equal(condition.column, "Formula");
    assert_string_equal(condition.value, "a=b");
    static const char *const refused[] = {"0", "-1", "bolt", "=x", "", "99999999999"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(row_parse(&arena, refused[i], &number, &condition, &error));
    arena_free(&arena);
}

static void assert_csv(const char *cell, const char *expected)
{
    struct buffer out = {0};
    csv_add_row(&out, (const char *const[]){cell, "x"}, 2);
    assert_true(text_starts_with(out.data, expected));
    assert_string_equal(out.data + strlen(expected), ",x\r\n");
    buffer_free(&out);
}

TEST(a_formula_stays_text_and_a_signed_number_a_number)
{
    static const char *const cases[][2] = {
        {"=1+1", "'=1+1"}, {" =1", "' =1"},      {"@SUM(A1)", "'@SUM(A1)"},      {"+cmd", "'+cmd"},
        {"-2-3", "'-2-3"}, {"-A1", "'-A1"},      {"\t=1", "\"'\t=1\""},          {"＝1", "'＝1"},
        {"-5", "-5"},      {"-1.5e3", "-1.5e3"}, {"-1,234.50", "\"-1,234.50\""}, {"-12 €", "-12 €"},
        {"-", "-"},        {"a;=1", "\"a;=1\""}, {"5\"", "\"5\"\"\""},           {"", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_csv(cases[i][0], cases[i][1]);
}

TEST(a_span_counts_utf16_units_and_any_line_end_matches_any_other)
{
    struct text_span span;
    const char *document = "\xF0\x9F\x98\x80 \xC3\xA9 ab\r\nab\rab";
    assert_int_equal(text_span_find(document, "ab", 2, &span), 3);
    assert_int_equal(span.start, 9);
    assert_int_equal(span.end, 11);
    assert_int_equal(text_span_find(document, "b\na", 1, &span), 2);
    assert_int_equal(span.start, 6);
    assert_int_equal(span.end, 10);
    assert_int_equal(text_span_find("aaa", "aa", 1, &span), 1);
    assert_int_equal(text_span_find(document, "AB", 1, &span), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_splits_only_at_an_arrow_between_spaces),
        cmocka_unit_test(a_spelled_path_parses_back),
        cmocka_unit_test(columns_split_at_commas),
        cmocka_unit_test(a_row_is_a_number_from_one_or_a_condition),
        cmocka_unit_test(a_formula_stays_text_and_a_signed_number_a_number),
        cmocka_unit_test(a_span_counts_utf16_units_and_any_line_end_matches_any_other),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
