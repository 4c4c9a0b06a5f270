#include "client/cli/help.h"
#include "client/cli/interrupt.h"
#include "client/cli/one_command.h"
#include "client/cli/other_sessions.h"
#include "client/cli/schema.h"
#include "client/output/std_streams.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"

#include <stdlib.h>

static client_program *program_of(const struct verb *verb)
{
#define PROGRAM(id) [VERB_INDEX_##id] = id##_main,
    static client_program *const programs[VERB_COUNT] = {VERB_LIST(VERB_SKIP, VERB_SKIP, PROGRAM)};
#undef PROGRAM
    return programs[verb_index(verb)];
}

static int run_in_client(const struct command *command, HANDLE interrupt)
{
    struct error error;
    if (!arguments_validate(command->verb, command->args, false, &error))
        return program_fail(command, &error);
    struct arena arena = {0};
    struct command decoded = *command;
    decoded.options = arguments_decode(command->verb, command->args, &arena);
    int code = program_of(command->verb)(&decoded, interrupt);
    arena_free(&arena);
    return code;
}

static int run(const struct command *command)
{
    struct error error;
    if (command->purpose == PURPOSE_HELP)
        help_print(command->verb);
    else if (command->purpose == PURPOSE_VERSION)
        output_line(OUTPUT_DATA, COLOUR_NONE, WINAPP_UI_VERSION);
    else if (command->purpose == PURPOSE_SCHEMA)
        output_json(OUTPUT_DATA, schema_of_command_line(command->verb), JSON_INDENTED);
    if (command->purpose != PURPOSE_RUN)
        return 0;

    if (!one_command_read_stdin(command, &error))
        return program_fail(command, &error);
    HANDLE interrupt = interrupt_listen();
    if (verb_given(command->verb, command->args, OPTION_OTHER_SESSION))
        return other_sessions_main(command, interrupt);
    if (verb_place(command->verb) == PLACE_CLIENT)
        return run_in_client(command, interrupt);
    return one_command_main(command, interrupt);
}

int wmain(int count, wchar_t **wide_words)
{
    /* The delay-load helper calls LoadLibrary with a bare name (Microsoft, "Understand the delay load helper
     * function"). */
    if (!SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32))
        return 1;
    memory_init();
    char **words = (char **)memory_new((size_t)count, sizeof *words);
    int unreadable = 0;
    for (int i = 1; i < count; i++) {
        words[i] = wide_to_text_exact(wide_words[i]);
        if (!words[i]) {
            words[i] = wide_to_text(wide_words[i]);
            unreadable = i;
        }
    }

    struct command command;
    struct error error;
    bool parsed = command_parse(words + 1, (size_t)count - 1, &command, &error);
    if (parsed && unreadable && text_equal(words[unreadable - 1], "--owner"))
        parsed = arguments_check_owner(NULL, &error);
    else if (parsed && unreadable)
        parsed = error_set(&error, ERR_INVALID_ARGUMENTS, "Argument %d is not valid Unicode.", unreadable);
    if (count == 1)
        help_print(NULL);
    int code;
    if (parsed)
        code = run(&command);
    else
        code = program_fail(&command, &error);
    output_flush();
    free((void *)words);
    return code;
}
