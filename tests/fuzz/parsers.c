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

/* Whatever is accepted must also survive being written and read again. */
static void check_round_trip(const cJSON *value)
{
    struct buffer text = {0};
    struct error error;
    json_write(&text, value, JSON_COMPACT);
    cJSON *again = json_parse(text.data, text.size, &error);
    if (!again)
        abort();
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
    if (!slug_recognize(slug) || slug_compare(slug, slug) != SLUG_SAME)
        abort();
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

static void parse_places(const char *text)
{
    struct arena arena = {0};
    struct texts parts, again;
    struct condition condition;
    struct error error;
    struct text_span span;
    struct buffer csv = {0};
    int number;
    row_parse(&arena, text, &number, &condition, &error);
    columns_parse(&arena, text, &parts, &error);
    if (path_parse(&arena, text, &parts, &error)) {
        csv_add_row(&csv, parts.items, parts.count);
        text_span_find(text, parts.items[0], 1, &span);
        if (path_parse(&arena, path_spell(&arena, &parts, parts.count), &again, &error) && again.count != parts.count)
            abort();
    }
    buffer_free(&csv);
    arena_free(&arena);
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
