#include "client/batch/batch_line.h"
#include "common/base/text.h"
#include "common/verbs/list.h"
#include "tests/unit/testing.h"

#include <string.h>

/* `expected` has ' for ". */
static void check_json(const cJSON *json, const char *expected)
{
    struct buffer actual = {0};
    if (json)
        json_write(&actual, json, JSON_WIRE);
    else
        buffer_add(&actual, "none");
    for (char *quote = strchr(actual.data, '"'); quote; quote = strchr(quote, '"'))
        *quote = '\'';
    assert_string_equal(actual.data, expected);
    buffer_free(&actual);
}

/* `expected` is the arguments as JSON, or an error's code. */
static void check(const char *line, const char *expected)
{
    struct command command;
    struct error error;
    if (batch_line_parse(line, strlen(line), &command, &error) &&
        arguments_validate(command.verb, command.args, false, &error))
        check_json(command.args, expected);
    else
        assert_string_equal(error_name(error.code), expected);
    cJSON_Delete(command.args);
}

TEST(options_take_every_spelling)
{
    check("winapp ui find x --app=a --max:3 --json=false", "{'selector':'x','app':'a','max':3,'json':false}");
    check("inspect -w 0x1F -i", "{'window':31,'interactive':true}");
    check("inspect -w opened", "{'window':'opened'}");
    check("wait-for -a a", "{'app':'a'}");
    check("send-keys a -a b --via Send_Input", "{'keys':'a','app':'b','via':'send-input'}");
    check("launch -- app.exe --json -x", "{'command':['app.exe','--json','-x']}");
}

TEST(negative_numbers_and_text_after_two_dashes_are_values)
{
    check("drag -100,5 -3,-4 -a a", "{'from':'-100,5','to':'-3,-4','app':'a'}");
    check("set-value -a a -- s --json", "{'app':'a','selector':'s','value':'--json'}");
}

TEST(each_mistake_has_its_code)
{
    check("get-value", "missing_app");
    check("get-value -a a", "missing_selector");
    check("get-value --root r -a a", "missing_selector");
    check("get-value --bogus -a a", "invalid_arguments");
    check("get-value s t -a a", "invalid_arguments");
    check("get-value s -a a --type Gadget", "invalid_arguments");
    check("get-value s -a a --json --quiet", "invalid_arguments");
    check("get-value s -a a --json=maybe", "invalid_arguments");
    check("get-value s -w 99999999999", "invalid_arguments");
    check("get-value s -w first", "invalid_arguments");
    check("wait-for \"\" -a a", "missing_selector");
    check("wait-for --gone -a a", "missing_selector");
    check("get-value s -a a --owner \" \"", "invalid_ui_owner_id");
    check("set-value s -a a", "invalid_arguments");
    check("hold --for 301", "invalid_arguments");
    check("scroll s -a a --to top --wheel 1", "invalid_arguments");
    check("click s -a a --modifiers ctrl+", "invalid_arguments");
    check("click s -a a --modifiers win", "invalid_arguments");
    check("click s -a a --right --middle", "invalid_arguments");
    check("click s -a a --double --count 3", "invalid_arguments");
    check("click s -a a --relative", "invalid_arguments");
    check("drag s t -a a --relative", "invalid_arguments");
    check("choose-file *.txt -a a", "invalid_arguments");
    check("set-window -a a", "invalid_arguments");
    check("set-window --size 0,10 -a a", "invalid_arguments");
    check("set-window --at 40000,0 -a a", "invalid_arguments");
    check("clipboard set", "invalid_arguments");
    check("batch", "invalid_arguments");
}

static void check_suggestions(const char *line, const char *expected)
{
    struct command command;
    struct error error;
    assert_false(batch_line_parse(line, strlen(line), &command, &error));
    cJSON *shown = error_to_json(&error);
    check_json(json_get(shown, "suggestions"), expected);
    cJSON_Delete(shown);
    cJSON_Delete(command.args);
}

TEST(an_unknown_verb_suggests_up_to_two_others)
{
    check_suggestions("dump -a a", "['inspect']");
    check_suggestions("TYPE hello", "['send-keys']");
    check_suggestions("press OK --help", "['invoke']");
    check_suggestions("windows", "['list-windows']");
    check_suggestions("wait", "['wait-for']");
    check_suggestions("inpsect", "['inspect']");
    check_suggestions("get-valeu", "['get-value','set-value']");
    check_suggestions("get-", "['get-property','get-value']");
    check_suggestions("pause", "['broker pause']");
    check_suggestions("broker resme", "['broker resume','broker pause']");
    check_suggestions("a-word-that-is-far-longer-than-the-name-of-any-verb", "none");
    check_suggestions("clipboard --owner a", "['clipboard get','clipboard set']");
    check_suggestions("x", "none");
}

TEST(a_line_is_quoted_as_on_windows)
{
    check("set-value s \"a \\\"b\\\" c\\\\\" -a a", "{'selector':'s','value':'a \\'b\\' c\\\\','app':'a'}");
    check("set-value s C:\\dir\\ -a \"x\"\"y\"", "{'selector':'s','value':'C:\\\\dir\\\\','app':'x\\'y'}");
    check("set-value s \"\" -a a # why", "{'selector':'s','value':'','app':'a'}");
    check("set-value 'two words' #ff0000 -a it's", "{'selector':'two words','value':'#ff0000','app':'it's'}");
    check("[\"set-value\", \"s\", \"a\\nb\", \"-w\", 12]", "{'selector':'s','value':'a\\nb','window':12}");
    check("set-value s \"open -a a", "invalid_arguments");
    check("set-value s caf\xE9 -a a", "invalid_arguments");
}

TEST(a_number_in_a_json_step_keeps_its_digits)
{
    check("[\"set-value\",\"-1\\\"2\",4111111111111111111,\"-a\",1.10]",
          "{'selector':'-1\\'2','value':'4111111111111111111','app':'1.10'}");
    check("[\"set-value\",-0,1E+3,\"-w\",12]", "{'selector':'-0','value':'1E+3','window':12}");
    check("[\"set-value\",\"s\",null,\"-w\",12]", "invalid_arguments");
}

static void check_names(const struct error *error, const char *character)
{
    if (!strstr(error->message, character) && !strstr(error->hint, character))
        fail_msg("'%s %s' does not name %s", error->message, error->hint, character);
}

static void check_lookalike(const char *line, const char *character)
{
    struct command command;
    struct error error;
    assert_false(batch_line_parse(line, strlen(line), &command, &error));
    check_names(&error, character);
    cJSON_Delete(command.args);
}

TEST(what_a_word_processor_put_in_is_named_unless_it_is_quoted)
{
    check_lookalike("set-value s “Oslo” -a a", "curly quote (U+201C)");
    check_lookalike("set-value s ‘Oslo’ -a a", "curly quote (U+2018)");
    check_lookalike("table --where=Town=„Oslo“ -a a", "curly quote (U+201E)");
    check_lookalike("set-value s \"Oslo” -a a", "curly quote (U+201D)");
    check_lookalike("[“yield”]", "curly quote (U+201C)");
    check_lookalike("set-value s\xC2\xA0Oslo -a a", "no-break space (U+00A0)");
    check_lookalike("\xC2\xA0yield", "no-break space (U+00A0)");
    check_lookalike("set-value s Oslo\xE2\x80\x8B -a a", "invisible space (U+200B)");
    check_lookalike("\x1B[32myield\x1B[0m", "control character (U+001B)");
    check_lookalike("send-keys –q -a a", "dash (U+2013)");
    check("set-value it’s \"“a”\xC2\xA0–q\" -a a # “why”", "{'selector':'it’s','value':'“a”\xC2\xA0–q','app':'a'}");
    check("set-value '“s”' −5 -a a–z", "{'selector':'“s”','value':'−5','app':'a–z'}");
    check("\xEF\xBB\xBF[\"yield\"]", "{}");

    struct command command;
    struct error error;
    assert_false(command_parse((char *[]){"inspect", "-a\xC2\xA0notepad"}, 2, &command, &error));
    check_names(&error, "no-break space");
    cJSON_Delete(command.args);
}

static void check_line_ends(const char *text, const char *expected)
{
    struct buffer lines = {0}, piece = {0};
    size_t carriage_returns = 0;
    for (; *text; text++) {
        buffer_clear(&piece);
        buffer_append(&piece, text, 1);
        batch_line_add_text(&lines, &carriage_returns, &piece);
    }
    assert_string_equal(lines.data, expected);
    buffer_free(&lines);
    buffer_free(&piece);
}

TEST(every_line_end_is_one_and_a_line_is_whole_at_its_first_cr)
{
    check_line_ends("a\nb\r\nc\rd\r\r\ne", "a\nb\nc\nd\ne");
    check_line_ends("a\r\r\rb\r\n\r\nc\n\nd\r", "a\n\n\nb\n\nc\n\nd\n");
}

TEST(every_example_in_the_table_is_a_valid_command)
{
    for (size_t i = 0; i < VERB_COUNT; i++) {
        const struct verb *verb = all_verbs[i];
        struct command command;
        struct error error;
        if (verb_place(verb) == PLACE_CLIENT || strstr(verb->example, "TICKET"))
            continue;
        if (!batch_line_parse(verb->example, strlen(verb->example), &command, &error) ||
            !arguments_validate(command.verb, command.args, false, &error))
            fail_msg("%s: %s", verb->example, error.message);
        assert_ptr_equal(command.verb, verb);
        assert_true(!(verb->traits & VERB_MUTATES) || verb->mode >= MODE_SHARED);
        cJSON_Delete(command.args);
    }
}

TEST(what_changes_an_application_or_records_is_never_repeated)
{
    for (size_t i = 0; i < VERB_COUNT; i++)
        if ((all_verbs[i]->traits & (VERB_MUTATES | VERB_RECORDS)) && !(all_verbs[i]->traits & VERB_NEVER_REPEATED))
            fail_msg("'%s' could run twice", all_verbs[i]->name);
}

static const struct option *plain_options(void)
{
    static const struct option options[] = {{.name = "keys", .type = OPTION_TEXT}, {.name = "follow"}, {0}};
    return options;
}

TEST(an_option_means_nothing_by_its_name_alone)
{
    static const struct verb plain = {.name = "plain", .options = plain_options};
    cJSON *args = cJSON_Parse("{\"keys\":\"hello\",\"follow\":true}");
    assert_int_equal(verb_duration(&plain, args), 0);
    assert_false(verb_is_live(&plain, args));
    assert_int_equal(verb_duration(&send_keys_verb, args), 20);
    assert_true(verb_is_live(&broker_log_verb, args));
    cJSON_Delete(args);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_take_every_spelling),
        cmocka_unit_test(negative_numbers_and_text_after_two_dashes_are_values),
        cmocka_unit_test(each_mistake_has_its_code),
        cmocka_unit_test(an_unknown_verb_suggests_up_to_two_others),
        cmocka_unit_test(a_line_is_quoted_as_on_windows),
        cmocka_unit_test(a_number_in_a_json_step_keeps_its_digits),
        cmocka_unit_test(what_a_word_processor_put_in_is_named_unless_it_is_quoted),
        cmocka_unit_test(every_line_end_is_one_and_a_line_is_whole_at_its_first_cr),
        cmocka_unit_test(every_example_in_the_table_is_a_valid_command),
        cmocka_unit_test(what_changes_an_application_or_records_is_never_repeated),
        cmocka_unit_test(an_option_means_nothing_by_its_name_alone),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
