/* What reaches a person's console. */
#include "client/output/std_streams.h"
#include "common/base/memory.h"
#include "tests/unit/testing.h"

#include <windows.h>

TEST(an_applications_text_cannot_drive_the_console)
{
    static const wchar_t expected[] = L"a\xFFFD[2Jb\xFFFDz\xFFFDy\xFFFDx\xFFFDw";
    wchar_t shown[COUNT_OF(expected)] = L"";
    DWORD count;
    HANDLE data = GetStdHandle(STD_OUTPUT_HANDLE);
    FreeConsole();
    assert_true(AllocConsole());
    HANDLE screen = CreateConsoleScreenBuffer(GENERIC_READ | GENERIC_WRITE, 0, NULL, CONSOLE_TEXTMODE_BUFFER, NULL);
    SetStdHandle(STD_OUTPUT_HANDLE, screen);
    output_line(OUTPUT_DATA, COLOUR_NONE, "a\x1B[2Jb\rz\xE2\x80\xA8y\xC2\x9Bx%s%sw", "\xE2\x80", "\xAE");
    output_flush();
    SetStdHandle(STD_OUTPUT_HANDLE, data);
    assert_true(ReadConsoleOutputCharacterW(screen, shown, COUNT_OF(shown) - 1, (COORD){0, 0}, &count));
    assert_memory_equal(shown, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_applications_text_cannot_drive_the_console)};
    return RUN_TESTS(tests, NULL, NULL);
}
