/* What only Wine needs. On Windows these do nothing. */
#pragma once

#include <stdbool.h>
#include <windows.h>

bool wine_is_host(void);

/*
 * Whatever handles CreateProcess is given, a Wine process inherits its parent's Unix stderr, and a Unix caller that
 * captures ours would wait for that child too. This has the Unix shell start it instead. `words` ends with NULL.
 * Returns a thread that ends when the program does, with the low byte of its exit code; NULL where there is no Wine.
 */
HANDLE wine_start_detached(const wchar_t *path, const char *const *words);
