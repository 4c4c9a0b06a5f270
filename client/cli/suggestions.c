#include "client/cli/suggestions.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/verbs/list.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_WORD = 32,
    SHORTEST_PART = 3,
    LIKENESS_SYNONYM = 0,
    LIKENESS_PART = 1, /* a misspelling comes after this, by its number of edits */
    LIKENESS_NONE = INT_MAX
};

/* Other tools' words. As in `winapp ui` they are suggested and never run, since their arguments differ. */
static const struct {
    const char *word;
    const struct verb *verb;
} synonyms[] = {
    {"activate", &invoke_verb},      {"dump", &inspect_verb}, {"elements", &inspect_verb}, {"keys", &send_keys_verb},
    {"locate", &search_verb},        {"press", &invoke_verb}, {"query", &search_verb},     {"read", &get_value_verb},
    {"text", &get_value_verb},       {"tree", &inspect_verb}, {"type", &send_keys_verb},   {"wait", &wait_for_verb},
    {"windows", &list_windows_verb},
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* How many letters must be added, dropped or changed. `word` is at most LONGEST_WORD long. */
static int count_edits(const char *word, const char *name)
{
    int length = (int)strlen(word), row[LONGEST_WORD + 1];
    for (int i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        int diagonal = row[0];
        row[0]++;
        for (int i = 1; i <= length; i++) {
            int changed = diagonal + (word[i - 1] != *name);
            diagonal = row[i];
            row[i] = least(changed, least(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

/* Lower is more alike. */
static int likeness(const char *word, const struct verb *verb)
{
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (synonyms[i].verb == verb && text_equal(word, synonyms[i].word))
            return LIKENESS_SYNONYM;
    int length = (int)strlen(word), edits = count_edits(word, verb->name);
    const char *last_word = strrchr(verb->name, ' ');
    if ((length >= SHORTEST_PART && text_starts_with(verb->name, word)) ||
        (last_word && text_equal(last_word + 1, word)))
        return LIKENESS_PART;
    if (2 * edits < length && (edits <= 2 || edits <= length / 3))
        return LIKENESS_PART + edits;
    return LIKENESS_NONE;
}

static void suggest(const char *typed, const char *names[ERROR_MAX_SUGGESTIONS])
{
    char word[LONGEST_WORD + 1] = "";
    for (size_t i = 0; i < LONGEST_WORD && typed[i]; i++)
        word[i] = (char)tolower((unsigned char)typed[i]);
    int likenesses[VERB_COUNT];
    for (size_t i = 0; i < VERB_COUNT; i++)
        likenesses[i] = likeness(word, all_verbs[i]);

    for (size_t found = 0; found < ERROR_MAX_SUGGESTIONS; found++) {
        size_t best = 0;
        for (size_t i = 1; i < VERB_COUNT; i++)
            if (likenesses[i] < likenesses[best])
                best = i;
        if (likenesses[best] == LIKENESS_NONE)
            return;
        names[found] = all_verbs[best]->name;
        likenesses[best] = LIKENESS_NONE;
    }
}

bool suggestions_fail_unknown_verb(const char *typed, struct error *error)
{
    static const char help[] = "'winapp-ui --help' lists them all.";
    const char **names = error->suggestions;
    error_set(error, ERR_INVALID_ARGUMENTS, "There is no command '%s'.", typed);
    suggest(typed, names);
    if (names[1])
        return error_hint(error, "Did you mean '%s' or '%s'? %s", names[0], names[1], help);
    if (names[0])
        return error_hint(error, "Did you mean '%s'? %s", names[0], help);
    return error_hint(error, "%s", help);
}
