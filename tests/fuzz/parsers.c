/* libFuzzer's entry to every parser that we wrote. The first byte of the input picks one. */
#include "client/batch/batch_line.h"
#include "client/mcp/mcp_line.h"
#include "client/mcp/mcp_protocol.h"
#include "client/mcp/mcp_steps.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/grammar/keys.h"
#include "common/protocol/framing.h"
#include "common/protocol/run_request.h"
#include "common/verbs/list.h"
#include "service/elements/select/slug.h"
#include "service/elements/text_span.h"
#include "service/views/csv.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* Whatever is accepted must also survive being written and read again. */
static void check_round_trip(const cJSON *value)
{
    struct buffer text = {0};
    struct error error;
    json_write(&text, value, JSON_COMPACT);
    cJSON *again = json_parse(text.data, text.size, &error);
    require(again != NULL);
    cJSON_Delete(again);
    buffer_free(&text);
}

static void take_request(cJSON *message)
{
    const struct verb *verb;
    enum verb_mode mode;
    struct error error;
    if (rpc_method(message) && run_request_read(json_get(message, "params"), &verb, &mode, &error))
        verb_duration(verb, json_get(json_get(message, "params"), "args"));
}

static void take_mcp(const char *text, size_t size)
{
    bool is_call = false;
    struct error error;
    struct mcp_line line = {0};
    mcp_line_add(&line, text, size / 2);
    mcp_line_add(&line, text + size / 2, size - size / 2);
    cJSON *message = mcp_line_take(&line, &error);
    cJSON *reply = message ? mcp_answer(message, &error, &is_call) : NULL;
    if (reply)
        check_round_trip(reply);
    cJSON *steps = is_call ? mcp_steps(message, &error) : NULL, *step;
    cJSON_ArrayForEach (step, steps)
        if (arguments_validate(verb_find(json_text(step, "verb")), json_get(step, "args"), false, &error))
            check_round_trip(step);
    cJSON_Delete(steps);
    cJSON_Delete(reply);
    cJSON_Delete(message);
}

static void feed_frames(const char *text, size_t size)
{
    enum {
        PIECE = 7
    };
    struct frame_reader reader = {.limit = 512, .payloads = true};
    struct frame frame;
    struct error error;
    for (size_t at = 0; at <= size; at += PIECE) {
        buffer_append(&reader.input, text + at, size - at < PIECE ? size - at : PIECE);
        for (enum frame_status status; (status = frame_next(&reader, &frame, &error)) != FRAME_INCOMPLETE;) {
            if (status == FRAME_READY) {
                check_round_trip(frame.message);
                take_request(frame.message);
                cJSON_Delete(frame.message);
            }
        }
    }
    frame_reader_free(&reader);
}

static void parse_line(const char *text, size_t size)
{
    struct command command = {0};
    struct error error;
    if (!batch_line_is_empty(text, size) && batch_line_parse(text, size, &command, &error) &&
        arguments_validate(command.verb, command.args, false, &error))
        check_round_trip(command.args);
    cJSON_Delete(command.args);
}

static void parse_words(char *text, size_t size)
{
    char *words[16];
    size_t count = 0;
    struct command command;
    struct error error;
    for (char *word = text; word < text + size && count < COUNT_OF(words); word += strlen(word) + 1)
        words[count++] = word;
    command_parse(words, count, &command, &error);
    cJSON_Delete(command.args);
}

static void parse_selector(const char *text)
{
    char slug[SLUG_SIZE];
    slug_format(50000, "", text, 0x1234, slug);
    require(slug_recognize(slug) && slug_compare(slug, slug) == SLUG_SAME);
    if (slug_recognize(text))
        slug_compare(text, slug);
}

static void parse_keys(const char *text, bool verbatim)
{
    struct keys keys;
    struct error error;
    if (text_valid(text) && keys_parse(text, verbatim, &keys, &error)) {
        keys_check_real(&keys, false, &error);
        keys_check_posted(&keys, &error);
        keys_free(&keys);
    }
}

static bool is_printable(const char *text)
{
    while (*text)
        if (!text_is_printable(text_next(&text)))
            return false;
    return true;
}

/* A path that an error spells must lead to the same items when it is pasted. */
static void parse_path(struct arena *arena, const char *text)
{
    struct texts steps, again;
    struct error error;
    if (!path_parse(arena, text, &steps, &error))
        return;
    require(steps.count >= 1 && steps.count <= PATH_MAX_STEPS);
    const char *spelled = path_spell(arena, &steps, steps.count);
    require(is_printable(spelled));
    if (is_printable(text))
        require(path_parse(arena, spelled, &again, &error) && texts_equal(&steps, &again));
}

static void parse_row(struct arena *arena, const char *text)
{
    struct condition condition, again;
    struct error error;
    int number;
    if (!row_parse(arena, text, &number, &condition, &error)) {
        require(is_printable(error.message));
        return;
    }
    require(number >= 0 && (number > 0) == !strchr(text, '='));
    if (number)
        return;
    require(*condition.column && !strchr(condition.column, '='));
    const char *spaced = arena_format(arena, " %s = %s ", condition.column, condition.value);
    require(condition_parse(arena, spaced, &again, &error));
    require(text_equal(again.column, condition.column) && text_equal(again.value, condition.value));
}

/* Any name can be given in quotes, whatever it holds. */
static void parse_columns(struct arena *arena, const char *text)
{
    struct texts columns;
    struct error error;
    struct buffer csv = {0};
    struct text_span span;
    if (columns_parse(arena, text, &columns, &error)) {
        csv_add_row(&csv, columns.items, columns.count);
        text_span_find(text, columns.items[0], 1, &span);
    }
    buffer_free(&csv);
    if (!*text || !is_printable(text))
        return;
    require(columns_parse(arena, arena_format(arena, "1,%s", arena_quoted(arena, text)), &columns, &error));
    require(columns.count == 2 && text_equal(columns.items[1], text));
}

static void parse_places(const char *text)
{
    struct arena arena = {0};
    parse_path(&arena, text);
    parse_row(&arena, text);
    parse_columns(&arena, text);
    arena_free(&arena);
}

/* Where a pipe happens to cut a batch makes no difference to its lines. */
static void split_lines(char *text, size_t size)
{
    struct buffer whole = {0}, pieced = {0};
    size_t carriage_returns = 0;
    batch_line_add_text(&whole, &(size_t){0}, &(struct buffer){.data = text, .size = size});
    for (size_t i = 0; i < size; i++)
        batch_line_add_text(&pieced, &carriage_returns, &(struct buffer){.data = text + i, .size = 1});
    require(whole.size == pieced.size && !memcmp(buffer_text(&whole), buffer_text(&pieced), whole.size));
    require(!memchr(buffer_text(&whole), '\r', whole.size));
    buffer_free(&whole);
    buffer_free(&pieced);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size--)
        return 0;
    char *text = memcpy(memory_new(size + 1, 1), data + 1, size);
    if (*data == 'R')
        feed_frames(text, size);
    else if (*data == 'M')
        take_mcp(text, size);
    else if (*data == 'L')
        parse_line(text, size);
    else if (*data == 'B')
        split_lines(text, size);
    else if (*data == 'W')
        parse_words(text, size);
    else if (*data == 'P')
        parse_places(text);
    else if (*data == 'S')
        parse_selector(text);
    else
        parse_keys(text, *data == 'V');
    free(text);
    return 0;
}
