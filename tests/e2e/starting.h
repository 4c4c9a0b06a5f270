/* What the tests that use fixture-starting share. */
#pragma once

#include "tests/e2e/harness.h"

const char *starting_program(void);

/* The same program under another name, in the test's folder. */
const char *starting_copy(const char *file_name);

/* Starts it, and waits for its window of that title. */
struct child *starting_start(const char *program, const char *title, const char *const *steps);
HWND starting_await_window(const char *title);
