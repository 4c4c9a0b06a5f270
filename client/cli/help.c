#include "client/cli/help.h"

#include "client/output/std_streams.h"
#include "common/base/text.h"
#include "common/verbs/list.h"

#include <ctype.h>

#define SAY(...) output_line(OUTPUT_DATA, COLOUR_NONE, __VA_ARGS__)
#define HEAD(text) output_line(OUTPUT_DATA, COLOUR_BOLD, "\n%s", text)

static void print_overview(void)
{
    SAY("winapp-ui " WINAPP_UI_VERSION ": drives Windows applications, taking turns with other agents.");
    HEAD("Usage:");
    SAY("  winapp-ui COMMAND [ARGUMENTS] [OPTIONS]\n  winapp-ui COMMAND --help | --version | --cli-schema");
    HEAD("Commands:");
    for (size_t i = 0; i < VERB_COUNT; i++)
        SAY("  %-17s %s", all_verbs[i]->name, all_verbs[i]->help);
    HEAD("Examples:");
    SAY("  winapp-ui launch --owner agent-1 -- notepad\n"
        "  winapp-ui inspect -a notepad --brief --owner agent-1\n"
        "  winapp-ui send-keys \"Hello\" -a notepad --owner agent-1\n"
        "  winapp-ui yield --owner agent-1\n\n"
        "Commands with the same --owner (or WINAPP_UI_OWNER_ID) keep the desktop while they are under 4 s apart.\n"
        "Exit codes: 0 success, 1 failure, 130 cancelled.");
}

static void add_upper(struct buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_repeat(out, (char)toupper((unsigned char)*text), 1);
}

static void add_spelling(struct buffer *out, const struct option *option)
{
    static const char *const placeholders[] = {"", " TEXT", " N", " NUMBER", " WORD", " HWND", " TEXT"};
    if (option->traits & OPTION_POSITIONAL) {
        add_upper(out, option->name);
        buffer_add(out, option->type == OPTION_LIST ? "..." : "");
    } else if (option->alias) {
        buffer_printf(out, "-%c, --%s%s", option->alias, option->name, placeholders[option->type]);
    } else {
        buffer_printf(out, "    --%s%s", option->name, placeholders[option->type]);
    }
}

static void print_options(const struct verb *verb, unsigned positional, const char *heading)
{
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL; i++) {
        if ((option->traits & OPTION_POSITIONAL) != positional)
            continue;
        struct buffer spelling = {0}, notes = {0};
        add_spelling(&spelling, option);
        if (option->words)
            buffer_printf(&notes, ": %s", option->words);
        if (option->fallback)
            buffer_printf(&notes, " (%s)", option->fallback);
        if (!positional && (option->traits & OPTION_REQUIRED))
            buffer_add(&notes, " (required)");
        if (heading)
            HEAD(heading);
        heading = NULL;
        SAY("  %-26s %s%s", spelling.data, option->help, buffer_text(&notes));
        buffer_free(&spelling);
        buffer_free(&notes);
    }
}

void help_print(const struct verb *verb)
{
    if (!verb) {
        print_overview();
        return;
    }
    struct buffer usage = {0};
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL && (option->traits & OPTION_POSITIONAL); i++) {
        bool needed = option->traits & OPTION_REQUIRED;
        buffer_add(&usage, needed ? " " : " [");
        add_spelling(&usage, option);
        buffer_add(&usage, needed ? "" : "]");
    }
    SAY("%s.", verb->help);
    if (verb->mode != MODE_NONE)
        SAY("Turn mode: %s.", verb_mode_name(verb->mode));
    HEAD("Usage:");
    SAY("  winapp-ui %s%s%s [OPTIONS]", verb->name, buffer_text(&usage),
        verb->traits & VERB_APP ? " (-a APP | -w HWND)" : "");
    if (verb->alias)
        SAY("  '%s' is another name for it.", verb->alias);
    print_options(verb, OPTION_POSITIONAL, "Arguments:");
    print_options(verb, 0, "Options:");
    HEAD("Example:");
    SAY("  winapp-ui %s", verb->example);
    buffer_free(&usage);
}
