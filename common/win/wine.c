#include "common/win/wine.h"

#include "common/base/arena.h"
#include "common/base/memory.h"
#include "common/win/wide.h"

#include <stdlib.h>

enum {
    UNIX_CODE_PAGE = 65010, /* CP_UNIXCP in Wine's winnls.h */
    MAX_WORDS = 16
};

typedef LONG WINAPI unix_spawn_function(const char *const *words, int wait);

struct unix_command {
    unix_spawn_function *spawn;
    const char *words[MAX_WORDS];
    struct arena arena;
};

static FARPROC wine_export(const char *name)
{
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), name);
}

bool wine_is_host(void)
{
    return wine_export("wine_get_version") != NULL;
}

static const char *to_unix(struct arena *arena, const wchar_t *wide)
{
    int size = WideCharToMultiByte(UNIX_CODE_PAGE, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = arena_new(arena, (size_t)size + 1, 1);
    WideCharToMultiByte(UNIX_CODE_PAGE, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

static DWORD WINAPI run_to_its_end(void *context)
{
    struct unix_command *command = context;
    LONG status = command->spawn(command->words, TRUE);
    arena_free(&command->arena);
    free(command);
    return (DWORD)status;
}

HANDLE wine_start_detached(const wchar_t *path, const char *const *words)
{
    /*
     * A session of its own keeps it from the terminal's Ctrl+C, and our two variables reach it as arguments. OpenH264
     * is preferred because x264 holds back seconds of video, and makes a profile that browsers do not play.
     */
    static const char script[] = "unset WINAPP_UI_INSTANCE WINAPP_UI_STATE_DIR; cd /; "
                                 "export GST_PLUGIN_FEATURE_RANK=\"${GST_PLUGIN_FEATURE_RANK:-openh264enc:MAX}\"; "
                                 "exec setsid \"$WINELOADER\" \"$0\" \"$@\" </dev/null >/dev/null 2>&1";
    unix_spawn_function *spawn = (unix_spawn_function *)(void (*)(void))wine_export("__wine_unix_spawnvp");
    if (!spawn)
        return NULL;
    struct unix_command *command = memory_new(1, sizeof *command);
    *command = (struct unix_command){spawn, {"/bin/sh", "-c", script}};
    size_t count = 3;
    command->words[count++] = to_unix(&command->arena, path);
    for (; *words && count < MAX_WORDS - 1; words++)
        command->words[count++] = to_unix(&command->arena, wide_in(&command->arena, *words));
    return CreateThread(NULL, 0, run_to_its_end, command, 0, NULL);
}
