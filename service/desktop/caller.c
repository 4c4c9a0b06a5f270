#include "service/desktop/caller.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"

#include <stdlib.h>

static bool runs_one_of(DWORD pid, const char *program, const char *const *parts, size_t count)
{
    char *name = process_name(pid);
    char *line = text_is_word(name, program) ? process_command_line(pid) : NULL;
    bool found = false;
    for (size_t i = 0; line && i < count; i++)
        found |= wide_text_contains(line, parts[i]);
    free(line);
    free(name);
    return found;
}

static bool step_up(struct process_id *process)
{
    struct process_id parent;
    if (!process_parent(process->pid, &parent))
        return false;
    *process = parent;
    return true;
}

/* Each command through the shim has a node.exe of its own, and through winapp-ui.cmd a cmd.exe above that. */
bool caller_of(DWORD client_pid, struct process_id *caller)
{
    static const char *const scripts[] = {"winapp-ui\\dist\\cli.js", "winapp-ui/dist/cli.js"};
    static const char *const commands[] = {"winapp-ui.cmd", "\"winapp-ui ", "/c winapp-ui "};
    if (!process_parent(client_pid, caller))
        return false;
    if (!runs_one_of(caller->pid, "node", scripts, COUNT_OF(scripts)))
        return true;
    if (step_up(caller)) {
        if (runs_one_of(caller->pid, "cmd", commands, COUNT_OF(commands)))
            step_up(caller);
    }
    return true;
}
