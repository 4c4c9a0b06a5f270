#include "common/win/quoting.h"

#include <stdbool.h>
#include <string.h>

/* Backslashes double before a quote, and so before the closing one (Microsoft, "Parsing C command-line arguments"). */
void quoting_add_word(struct buffer *line, const char *word, const char *delimiters)
{
    bool quoted = !*word || strpbrk(word, " \t\n\v\"") || strpbrk(word, delimiters);
    buffer_printf(line, "%s%s", line->size ? " " : "", quoted ? "\"" : "");
    for (const char *at = word; *at;) {
        size_t backslashes = strspn(at, "\\");
        at += backslashes;
        buffer_repeat(line, '\\', *at == '"' ? 2 * backslashes + 1 : backslashes * (quoted && !*at ? 2 : 1));
        if (*at)
            buffer_append(line, at++, 1);
    }
    buffer_add(line, quoted ? "\"" : "");
}
