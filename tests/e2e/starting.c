#include "tests/e2e/starting.h"

const char *starting_program(void)
{
    return harness_program("tests\\fixture-starting.exe");
}

const char *starting_copy(const char *file_name)
{
    const char *path = harness_path(file_name);
    assert_true(CopyFileW(harness_wide(starting_program()), harness_wide(path), FALSE));
    return path;
}

HWND starting_await_window(const char *title)
{
    const wchar_t *wide = harness_wide(title);
    WAIT_UNTIL(IsWindowVisible(FindWindowW(NULL, wide)));
    return FindWindowW(NULL, wide);
}

struct child *starting_start(const char *program, const char *title, const char *const *steps)
{
    struct child *child = child_start(program, steps, NULL);
    starting_await_window(title);
    return child;
}
