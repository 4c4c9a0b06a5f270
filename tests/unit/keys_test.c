#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/grammar/keys.h"
#include "tests/unit/testing.h"

#include <string.h>

/* Text in brackets, a chord as its codes in hex; NULL for a refusal. */
static char *spell(const char *source, bool verbatim)
{
    struct keys keys;
    struct error error;
    struct buffer out = {0};
    if (!keys_parse(source, verbatim, &keys, &error))
        return NULL;
    for (const struct key_action *action = keys.actions; action < keys.actions + keys.count; action++) {
        for (int i = 0; i < action->held_count; i++)
            buffer_printf(&out, "%02x+", action->held[i]);
        if (action->text)
            buffer_printf(&out, "[%s]", action->text);
        else
            buffer_printf(&out, action->key ? "%02x;" : "'%c;", action->key ? action->key : action->character);
    }
    keys_free(&keys);
    return buffer_take(&out);
}

static void check(const char *source, bool verbatim, const char *expected)
{
    char *actual = spell(source, verbatim);
    if (!text_equal(actual, expected))
        fail_msg("'%s' gave %s, not %s", source, actual ? actual : "an error", expected ? expected : "an error");
    free(actual);
}

TEST(tokens_are_classified_in_order)
{
    check("C++ a+b ctrl", false, "[C++ a+b ctrl]");
    check("text=enter text=a\\sb\\n ENTER", false, "[enter a b\r]0d;");
    check("Ctrl+Shift+F5 alt+vk=0x41 vk=65 ctrl+/", false, "11+10+74;12+41;41;11+'/;");
    check("ctrl+a\r\n", true, "[ctrl+a\r]");
    check("ctrl+", false, NULL);
    check("ctrl+bogus", false, NULL);
    check("vk=256", false, NULL);
    check(" ", false, NULL);
}

static bool real_input_takes(const char *source, bool allowed)
{
    struct keys keys;
    struct error error;
    assert_true(keys_parse(source, false, &keys, &error));
    bool taken = keys_check_real(&keys, allowed, &error);
    keys_free(&keys);
    return taken;
}

TEST(system_keys_need_leave_and_two_never_get_it)
{
    const char *const guarded[] = {"win+r",    "vk=0x5B", "printscreen", "ctrl+shift+esc",
                                   "ctrl+esc", "alt+tab", "alt+esc",     "x alt+f4"};
    for (size_t i = 0; i < COUNT_OF(guarded); i++) {
        assert_false(real_input_takes(guarded[i], false));
        assert_true(real_input_takes(guarded[i], true));
    }
    assert_false(real_input_takes("shift+win+L", true));
    assert_false(real_input_takes("win+vk=76", true));
    assert_false(real_input_takes("alt+ctrl+delete", true));
    assert_true(real_input_takes("ctrl+s", false));
}

TEST(any_text_survives_verbatim_and_escaped)
{
    static const char *const pieces[] = {"a",  "Z",  " ",     "\t",    "\\",    "+",    "=",  "é",
                                         "日", "😀", "enter", "ctrl+", "text=", "vk=1", "\\s"};
    for (uint64_t seed = 0, round = 0; round < 20000; round++) {
        struct buffer text = {0}, escaped = {0};
        for (uint32_t count = 1 + random_below(&seed, 8); count--;)
            buffer_add(&text, pieces[random_below(&seed, COUNT_OF(pieces))]);
        buffer_add(&escaped, "text=");
        for (const char *at = text.data; *at; at++)
            if (strchr(" \t\\", *at))
                buffer_printf(&escaped, "\\%c", *at == '\\' ? '\\' : "st"[*at == '\t']);
            else
                buffer_append(&escaped, at, 1);
        char *expected = text_format("[%s]", text.data);
        check(text.data, true, expected);
        check(escaped.data, false, expected);
        free(expected);
        buffer_free(&text);
        buffer_free(&escaped);
    }
}

TEST(a_sequence_is_its_tokens_in_order_with_neighbouring_words_merged)
{
    static const char *const tokens[][2] = {
        {"tab", "09;"}, {"SHIFT+left", "10+25;"}, {"vk=0x70", "70;"}, {"word"}, {"a+b"}, {"日本"}};
    for (uint64_t seed = 0, round = 0; round < 20000; round++) {
        struct buffer source = {0}, expected = {0};
        for (uint32_t count = 1 + random_below(&seed, 6); count--;) {
            const char *const *token = tokens[random_below(&seed, COUNT_OF(tokens))];
            buffer_printf(&source, "%s%s", token[0], random_below(&seed, 2) ? " " : " \t\n");
            if (token[1]) {
                buffer_add(&expected, token[1]);
            } else if (expected.size && expected.data[expected.size - 1] == ']') {
                expected.size--;
                buffer_printf(&expected, " %s]", token[0]);
            } else {
                buffer_printf(&expected, "[%s]", token[0]);
            }
        }
        check(source.data, false, expected.data);
        buffer_free(&source);
        buffer_free(&expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_are_classified_in_order),
        cmocka_unit_test(system_keys_need_leave_and_two_never_get_it),
        cmocka_unit_test(any_text_survives_verbatim_and_escaped),
        cmocka_unit_test(a_sequence_is_its_tokens_in_order_with_neighbouring_words_merged),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
