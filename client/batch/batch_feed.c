#include "client/batch/batch_feed.h"

#include "client/batch/batch_line.h"
#include "client/cli/text_input.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/stream.h"

#include <stdlib.h>
#include <string.h>

enum {
    READ_AHEAD_LINES = 64,
    UTF16_INPUT_LIMIT = 32 * 1024 * 1024
};

static struct {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
    struct fed_line *current, *first, *last;
    int waiting;
    bool has_had_lines, ended, interrupted, cancel_is_set;
    HANDLE cancel;
} feed;

static void lock(void)
{
    AcquireSRWLockExclusive(&feed.lock);
}

static void unlock(void)
{
    ReleaseSRWLockExclusive(&feed.lock);
    WakeAllConditionVariable(&feed.changed);
}

static void set_cancel(bool set)
{
    if (set && !feed.cancel_is_set)
        SetEvent(feed.cancel);
    else if (!set && feed.cancel_is_set)
        ResetEvent(feed.cancel);
    feed.cancel_is_set = set;
}

static void cancel_lines_so_far(void)
{
    lock();
    for (struct fed_line *line = feed.first; line; line = line->next)
        line->cancelled = true;
    set_cancel(true);
    feed.has_had_lines = true;
    unlock();
}

static void add_line(int number, const char *text, size_t size, const struct error *error)
{
    struct fed_line *line = memory_new(1, sizeof *line);
    *line = (struct fed_line){.number = number, .size = size};
    if (text)
        line->text = memcpy(memory_new(size + 1, 1), text, size);
    else
        line->error = memcpy(memory_new(1, sizeof *error), error, sizeof *error);
    lock();
    while (feed.waiting >= READ_AHEAD_LINES)
        SleepConditionVariableSRW(&feed.changed, &feed.lock, INFINITE, 0);
    if (feed.first)
        feed.last->next = line;
    else
        feed.first = line;
    feed.last = line;
    feed.waiting++;
    feed.has_had_lines = true;
    unlock();
}

static void add_complete_lines(struct frame_reader *reader, int *number)
{
    char *line;
    size_t size;
    struct error error;
    for (enum frame_status status; (status = frame_next_line(reader, &line, &size, &error)) != FRAME_INCOMPLETE;) {
        ++*number;
        if (status == FRAME_BAD)
            add_line(*number, NULL, 0, &error);
        else if (text_equal(line, "!cancel"))
            cancel_lines_so_far();
        else if (!batch_line_is_empty(line, size))
            add_line(*number, line, size, NULL);
    }
}

static DWORD WINAPI read_lines(void *input)
{
    struct frame_reader reader = {.limit = FRAME_REQUEST_LIMIT};
    struct buffer piece = {0};
    struct error error;
    size_t carriage_returns = 0;
    int number = 0;
    bool open = true;
    while (open && piece.size < 3 && !strpbrk(buffer_text(&piece), "\r\n"))
        open = stream_read(input, &piece);
    /* UTF-16 comes from a saved file, never from a program that waits for each answer. */
    bool readable;
    if (text_input_is_utf16(&piece))
        readable = text_input_read(input, UTF16_INPUT_LIMIT, "Standard input", &piece, &error);
    else
        readable = text_input_decode(&piece, "Standard input", &error);
    if (!readable)
        add_line(1, NULL, 0, &error);
    while (readable) {
        batch_line_add_text(&reader.input, &carriage_returns, &piece);
        if (!open)
            buffer_add(&reader.input, "\n");
        add_complete_lines(&reader, &number);
        if (!open)
            break;
        buffer_clear(&piece);
        open = stream_read(input, &piece);
    }
    /* A program may open a pipe and never need it. Anything else was meant to hold steps. */
    if (!feed.has_had_lines && (number > 1 || GetFileType(input) == FILE_TYPE_DISK)) {
        error_set(&error, ERR_INVALID_ARGUMENTS, "Standard input has no steps.");
        add_line(1, NULL, 0, &error);
    }
    buffer_free(&piece);
    frame_reader_free(&reader);
    lock();
    feed.ended = true;
    unlock();
    return 0;
}

static void CALLBACK on_interrupt(void *unused, BOOLEAN timed_out)
{
    (void)unused, (void)timed_out;
    lock();
    feed.interrupted = true;
    set_cancel(true);
    unlock();
}

void feed_start(HANDLE interrupt, HANDLE cancel)
{
    HANDLE wait;
    feed.cancel = cancel;
    RegisterWaitForSingleObject(&wait, interrupt, on_interrupt, NULL, INFINITE, WT_EXECUTEONLYONCE);
    HANDLE thread = CreateThread(NULL, 0, read_lines, GetStdHandle(STD_INPUT_HANDLE), 0, NULL);
    if (!thread)
        abort();
    CloseHandle(thread);
}

const struct fed_line *feed_next(void)
{
    if (feed.current) {
        free(feed.current->text);
        free(feed.current->error);
        free(feed.current);
    }
    lock();
    while (!feed.first && !feed.ended && !feed.interrupted)
        SleepConditionVariableSRW(&feed.changed, &feed.lock, INFINITE, 0);
    feed.current = feed.interrupted ? NULL : feed.first;
    if (feed.current) {
        feed.first = feed.current->next;
        feed.waiting--;
        set_cancel(feed.current->cancelled);
    }
    unlock();
    return feed.current;
}
