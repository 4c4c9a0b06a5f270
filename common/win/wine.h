/* What only Wine needs. On Windows these do nothing. */
#pragma once

#include <stdbool.h>

bool wine_is_host(void);

/*
 * Whatever handles it is given, a Wine process inherits its parent's Linux stderr, and a Linux caller that captures
 * ours would wait for that child too. Between these two calls, children get /dev/null instead.
 */
long wine_hide_stderr(void);
void wine_restore_stderr(long saved);
