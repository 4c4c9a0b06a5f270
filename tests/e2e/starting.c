#include "tests/e2e/starting.h"

#include "common/win/stream.h"

const wchar_t *starting_wide(const char *text)
{
    return harness_keep(wide_from_text(text));
}

void starting_write_file(const char *path, const char *text)
{
    HANDLE file = CreateFileW(starting_wide(path), GENERIC_WRITE, FILE_SHARE_READ, NULL, CREATE_ALWAYS, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    assert_true(stream_write(file, text, strlen(text)));
    CloseHandle(file);
}

const char *starting_program(void)
{
    return harness_program("tests\\fixture-starting.exe");
}

const char *starting_copy(const char *file_name)
{
    const char *path = harness_path(file_name);
    assert_true(CopyFileW(starting_wide(starting_program()), starting_wide(path), FALSE));
    return path;
}

HWND starting_await_window(const char *title)
{
    const wchar_t *wide = starting_wide(title);
    WAIT_UNTIL(IsWindowVisible(FindWindowW(NULL, wide)));
    return FindWindowW(NULL, wide);
}

struct child *starting_start(const char *program, const char *title, const char *const *steps)
{
    struct child *child = child_start(program, steps, NULL);
    starting_await_window(title);
    return child;
}
