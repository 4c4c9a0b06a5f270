/*
 * The programs that `mcp --only-app` confines a command to, as a list of process names and full paths. Each is matched
 * whole. Every function takes NULL for no fence, which admits everything.
 */
#pragma once

#include "common/base/json.h"
#include "service/desktop/top_level.h"

/* `program` is an executable's path, or just its name. */
bool fence_admits_program(const cJSON *fence, const char *program);
bool fence_admits_process(const cJSON *fence, DWORD pid);

/* Also a window that one of those programs owns, such as a file picker that Windows runs for it. */
bool fence_admits_window(const cJSON *fence, HWND window);
void fence_keep_admitted(const cJSON *fence, struct window_list *windows);

/* Whether whatever is on the clipboard came from one of those programs. */
bool fence_admits_clipboard(const cJSON *fence);

/* Fails with access_denied, and names the programs. `what` is the thing that is out of bounds. */
bool fence_refuse(const cJSON *fence, const char *what, struct error *error);
