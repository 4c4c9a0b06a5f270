#include "client/cli/interrupt.h"

#include "common/win/stream.h"

#include <string.h>

static HANDLE interrupt_event;

/* The first Ctrl+C cancels and waits for the truth. A second one ends the process. */
static BOOL WINAPI on_console_event(DWORD event)
{
    enum {
        CLOSE_GRACE_MS = 4000
    };
    bool again = WaitForSingleObject(interrupt_event, 0) == WAIT_OBJECT_0;
    SetEvent(interrupt_event);
    /* Returning from a close event ends the process (Microsoft, "HandlerRoutine"), and a recording needs a moment. */
    if (event > CTRL_BREAK_EVENT)
        Sleep(CLOSE_GRACE_MS);
    return !again;
}

HANDLE interrupt_listen(void)
{
    interrupt_event = CreateEventW(NULL, TRUE, FALSE, NULL);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    return interrupt_event;
}

static DWORD WINAPI await_line(void *input)
{
    struct buffer bytes = {0};
    while (stream_read(input, &bytes)) {
        if (memchr(bytes.data, '\n', bytes.size))
            break;
        buffer_clear(&bytes);
    }
    buffer_free(&bytes);
    SetEvent(interrupt_event);
    return 0;
}

void interrupt_on_input(void)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD console_mode;
    if (!GetConsoleMode(input, &console_mode))
        CloseHandle(CreateThread(NULL, 0, await_line, input, 0, NULL));
}
