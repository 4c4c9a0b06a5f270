#include "common/base/memory.h"
#include "service/desktop/window_choice.h"
#include "tests/unit/testing.h"

/* clang-format off */
#define MAIN(id, ...) {.window = id, .family = id, .family_counts = true, .enabled = true, __VA_ARGS__}
#define DISABLED_MAIN(id, ...) {.window = id, .family = id, .family_counts = true, __VA_ARGS__}
#define OWNED(id, owner, ...) {.window = id, .family = owner, .family_counts = true, .enabled = true, __VA_ARGS__}
#define STRAY(id, ...) {.window = id, .family = id, .enabled = true, __VA_ARGS__}

static const struct {
    const char *rule;
    enum window_guess guess;
    struct window_candidate candidates[4];
    uint64_t chosen; /* 0 for ambiguous */
    enum window_reason reason;
} cases[] = {
    {"a mutation does not choose between two windows of one process", GUESS_NOTHING,
     {MAIN(1, .pid = 7, .in_front = true), MAIN(2, .pid = 7)}, 0, WINDOW_AMBIGUOUS},
    {"it takes the one that its owner used, and not the one in front", GUESS_NOTHING,
     {MAIN(1, .pid = 7, .in_front = true), MAIN(2, .pid = 7, .recency = 1)}, 2, WINDOW_LAST_USED},
    {"of two that it used, the later", GUESS_NOTHING,
     {MAIN(1, .pid = 7, .recency = 7), MAIN(2, .pid = 8, .recency = 8), MAIN(3, .pid = 9)}, 2, WINDOW_LAST_USED},
    {"a read also keeps to it", GUESS_ANYTHING,
     {MAIN(1, .pid = 7, .in_front = true), MAIN(2, .pid = 7, .recency = 1)}, 2, WINDOW_LAST_USED},
    {"a read guesses the one in front", GUESS_WITHIN_PROCESS,
     {MAIN(1, .pid = 7, .area = 9), MAIN(2, .pid = 7, .in_front = true)}, 2, WINDOW_GUESSED},
    {"or else the largest", GUESS_WITHIN_PROCESS,
     {MAIN(1, .pid = 7, .area = 4), MAIN(2, .pid = 7, .area = 9)}, 2, WINDOW_GUESSED},
    {"a read by name does not guess between processes", GUESS_WITHIN_PROCESS,
     {MAIN(1, .pid = 7, .in_front = true), MAIN(2, .pid = 8)}, 0, WINDOW_AMBIGUOUS},
    {"a read by title does", GUESS_ANYTHING,
     {MAIN(1, .pid = 7), MAIN(2, .pid = 8, .in_front = true)}, 2, WINDOW_GUESSED},
    {"a modal dialog stands for its owner", GUESS_NOTHING,
     {OWNED(2, 1, .pid = 7), DISABLED_MAIN(1, .pid = 7, .area = 9)}, 2, WINDOW_ONLY_FAMILY},
    {"but not for another owner's window that it also disables", GUESS_NOTHING,
     {OWNED(3, 1, .pid = 7, .in_front = true), DISABLED_MAIN(1, .pid = 7), DISABLED_MAIN(2, .pid = 7, .recency = 1)},
     2, WINDOW_LAST_USED},
    {"a palette is taken only while it is in front", GUESS_NOTHING,
     {OWNED(2, 1, .pid = 7, .area = 9), MAIN(1, .pid = 7)}, 1, WINDOW_ONLY_FAMILY},
    {"as here", GUESS_NOTHING,
     {OWNED(2, 1, .pid = 7, .in_front = true), MAIN(1, .pid = 7)}, 2, WINDOW_ONLY_FAMILY},
    {"an open menu is no rival", GUESS_NOTHING,
     {STRAY(2, .pid = 7, .is_popup = true, .area = 9), MAIN(1, .pid = 7)}, 1, WINDOW_ONLY_FAMILY},
    {"nor is a helper process's untitled window", GUESS_NOTHING,
     {STRAY(2, .pid = 8, .in_front = true), MAIN(1, .pid = 7)}, 1, WINDOW_ONLY_FAMILY},
    {"a process with only untitled windows has the largest", GUESS_NOTHING,
     {STRAY(1, .pid = 7, .area = 4), STRAY(2, .pid = 7, .area = 9)}, 2, WINDOW_ONLY_FAMILY},
};
/* clang-format on */

TEST(each_rule_gives_its_window)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t count = 0;
        while (cases[i].candidates[count].window)
            count++;
        struct window_choice choice = window_choose(cases[i].candidates, count, cases[i].guess);
        uint64_t chosen = choice.reason == WINDOW_AMBIGUOUS ? 0 : cases[i].candidates[choice.index].window;
        if (chosen != cases[i].chosen || choice.reason != cases[i].reason)
            fail_msg("%s: got window %d for reason %d", cases[i].rule, (int)chosen, choice.reason);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_rule_gives_its_window)};
    return RUN_TESTS(tests, NULL, NULL);
}
