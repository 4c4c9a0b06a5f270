#include "client/output/std_streams.h"

#include "common/base/text.h"
#include "common/win/stream.h"
#include "common/win/wide.h"
#include "common/win/wine.h"

#include <stdlib.h>
#include <wchar.h>

enum {
    FLUSH_SIZE = 256 * 1024,
    ESCAPES_MODE = ENABLE_VIRTUAL_TERMINAL_PROCESSING | ENABLE_PROCESSED_OUTPUT /* the first needs the second */
};

static struct destination {
    HANDLE handle;
    bool known, console, escapes, colour, broken;
    DWORD console_mode;
} destinations[2];

static struct destination *current = &destinations[OUTPUT_DATA];
static struct buffer pending;

static void write_console(const struct destination *destination, const char *text)
{
    enum {
        PIECE = 8192
    };
    wchar_t *wide = wide_from_text(text);
    /* The mode belongs to the console, so it must not outlast the write. */
    if (destination->escapes)
        SetConsoleMode(destination->handle, destination->console_mode | ESCAPES_MODE);
    DWORD written = 1;
    for (const wchar_t *at = wide; *at && written; at += written) {
        size_t count = wcsnlen(at, PIECE);
        count += IS_HIGH_SURROGATE(at[count - 1]);
        if (!WriteConsoleW(destination->handle, at, (DWORD)count, &written, NULL))
            break;
    }
    if (destination->escapes)
        SetConsoleMode(destination->handle, destination->console_mode);
    free(wide);
}

bool output_flush(void)
{
    if (pending.size && current->console)
        write_console(current, pending.data);
    else if (pending.size)
        current->broken |= !stream_write(current->handle, pending.data, pending.size);
    buffer_clear(&pending);
    return !destinations[OUTPUT_DATA].broken;
}

static void select_stream(enum output_stream stream)
{
    struct destination *destination = &destinations[stream];
    if (destination != current || pending.size > FLUSH_SIZE)
        output_flush();
    current = destination;
    if (destination->known)
        return;
    destination->known = true;
    destination->handle = GetStdHandle(stream == OUTPUT_DATA ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    destination->console = GetConsoleMode(destination->handle, &destination->console_mode);
    if (!destination->console)
        return;
    if (SetConsoleMode(destination->handle, destination->console_mode | ESCAPES_MODE)) {
        SetConsoleMode(destination->handle, destination->console_mode);
        /* Wine's console accepts the mode, and then prints the escapes as they are. */
        destination->escapes = !wine_is_host();
        destination->colour = destination->escapes && GetEnvironmentVariableW(L"NO_COLOR", NULL, 0) <= 1;
    }
}

/* An application's text must not be able to drive the terminal. */
static void add_for_console(const char *text)
{
    while (*text) {
        const char *start = text;
        uint32_t point = text_next(&text);
        if (!text_is_printable(point) && point != '\n' && point != '\t')
            buffer_add(&pending, "\xEF\xBF\xBD");
        else
            buffer_append(&pending, start, (size_t)(text - start));
    }
}

void output_line(enum output_stream stream, enum output_colour colour, const char *format, ...)
{
    select_stream(stream);
    bool coloured = colour && current->colour;
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(current->console ? &text : &pending, format, arguments);
    va_end(arguments);
    if (coloured)
        buffer_printf(&pending, "\x1b[%dm", (int)colour);
    add_for_console(buffer_text(&text));
    buffer_add(&pending, coloured ? "\x1b[0m\n" : "\n");
    buffer_free(&text);
}

void output_json(enum output_stream stream, const cJSON *value, enum json_style style)
{
    select_stream(stream);
    json_write(&pending, value, style);
    buffer_add(&pending, "\n");
}

bool output_clear_screen(void)
{
    select_stream(OUTPUT_DATA);
    if (current->escapes)
        buffer_add(&pending, "\x1b[H\x1b[J");
    return current->escapes;
}
