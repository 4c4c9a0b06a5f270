#include "client/transport/launch.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/spawn.h"
#include "common/win/wide.h"

#include <stdlib.h>
#include <string.h>

/* The C runtime's rules in reverse: backslashes double before a quote, and so before the closing one. */
static void add_argument(struct buffer *line, const char *argument)
{
    bool quoted = !*argument || strpbrk(argument, " \t\n\v\"");
    buffer_printf(line, "%s%s", line->size ? " " : "", quoted ? "\"" : "");
    for (const char *at = argument; *at;) {
        size_t backslashes = strspn(at, "\\");
        at += backslashes;
        buffer_repeat(line, '\\', *at == '"' ? 2 * backslashes + 1 : backslashes * (quoted && !*at ? 2 : 1));
        if (*at)
            buffer_append(line, at++, 1);
    }
    buffer_add(line, quoted ? "\"" : "");
}

/* Windows runs a batch file through cmd.exe, for which no quoting keeps these characters as text. */
static bool check_batch_file(const cJSON *command, struct error *error)
{
    char *program = text_copy(command->child->valuestring);
    for (size_t end = strlen(program); end && strchr(". ", program[end - 1]);)
        program[--end] = '\0';
    bool is_batch = text_is_word(strrchr(program, '.'), ".bat") || text_is_word(strrchr(program, '.'), ".cmd");
    free(program);
    for (const cJSON *argument = command->child->next; is_batch && argument; argument = argument->next)
        if (strpbrk(argument->valuestring, "\"%!^&|<>()\r\n"))
            return error_set(error, ERR_LAUNCH_FAILED,
                             "cmd.exe would run part of '%s' as a command. Launch the program itself.",
                             argument->valuestring);
    return true;
}

static char *bare_name(const char *program)
{
    char *name = text_copy(text_file_name(program));
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return name;
}

static bool start(const cJSON *command, cJSON *answer, struct error *error)
{
    struct buffer line = {0};
    const cJSON *argument;
    cJSON_ArrayForEach (argument, command)
        add_argument(&line, argument->valuestring);
    wchar_t *wide_line = wide_from_text(buffer_text(&line));
    char *name = bare_name(command->child->valuestring),
         *what = text_format("Cannot start '%s'", command->child->valuestring);
    /* Its own console keeps a console program off the caller's pipes, and away from the caller's Ctrl+C. */
    PROCESS_INFORMATION process;
    bool started = spawn_detached(NULL, NULL, wide_line, CREATE_NEW_CONSOLE, NULL, NULL, &process);
    if (!started) {
        wide_fail(error, ERR_LAUNCH_FAILED, GetLastError(), what);
    } else {
        json_set_integer(answer, "pid", process.dwProcessId);
        json_set_filled(answer, "name", name);
        /* One handle stays open, so that the worker can still find a program that exits at once. */
        static void *volatile last_launched;
        HANDLE previous = InterlockedExchangePointer(&last_launched, process.hProcess);
        if (previous)
            CloseHandle(previous);
    }
    free(what);
    free(name);
    free(wide_line);
    buffer_free(&line);
    return started;
}

static bool start_in_time(const cJSON *command, int64_t expires, cJSON *answer, struct error *error)
{
    if (clock_now() > expires)
        return error_set(error, ERR_LAUNCH_FAILED, "This client was held up, and its turn has passed.");
    if (!check_batch_file(command, error))
        return false;
    return start(command, answer, error);
}

cJSON *launch_program(const cJSON *command, int64_t expires)
{
    cJSON *answer = cJSON_CreateObject();
    struct error error;
    if (!start_in_time(command, expires, answer, &error))
        json_set(answer, "error", error_to_json(&error));
    return answer;
}
