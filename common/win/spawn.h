/* Starting a program that should outlive its caller. */
#pragma once

#include "common/base/error.h"

#include <windows.h>

/*
 * CreateProcess with no inherited handles, outside the caller's job where that job allows it. `environment` and
 * `folder` may be NULL. Closes the thread handle; the caller closes process->hProcess.
 */
bool spawn_detached(const wchar_t *path, wchar_t *command_line, DWORD flags, void *environment, const wchar_t *folder,
                    PROCESS_INFORMATION *process);

/* Whoever owns that job may end the process. */
bool spawn_is_in_job(HANDLE process);

/* The path of a program that is installed beside this one, for the caller to free. */
wchar_t *spawn_sibling_path(const wchar_t *file_name);
