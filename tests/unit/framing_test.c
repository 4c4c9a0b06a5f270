#include "common/protocol/framing.h"
#include "common/protocol/run_request.h"
#include "tests/unit/testing.h"

#include <string.h>

static enum frame_status feed(struct frame_reader *reader, const char *text, struct frame *frame, struct error *error)
{
    buffer_add(&reader->input, text);
    return frame_next(reader, frame, error);
}

TEST(a_frame_and_its_payload_arrive_byte_by_byte)
{
    struct buffer wire = {0};
    struct frame_reader reader = {.limit = 100, .payloads = true};
    struct frame frame;
    struct error error;
    buffer_add(&wire, "\r\n \n");
    frame_write(&wire, rpc_notification("data", NULL), "a\n\0b", 4);
    for (size_t i = 0; i < wire.size; i++) {
        buffer_append(&reader.input, wire.data + i, 1);
        assert_int_equal(frame_next(&reader, &frame, &error), i + 1 < wire.size ? FRAME_INCOMPLETE : FRAME_READY);
    }
    assert_string_equal(rpc_method(frame.message), "data");
    assert_int_equal(frame.payload_size, 4);
    assert_memory_equal(frame.payload, "a\n\0b", 4);
    cJSON_Delete(frame.message);
    frame_reader_free(&reader);
    buffer_free(&wire);
}

TEST(a_long_line_is_refused_before_it_ends_and_reading_goes_on)
{
    struct frame_reader reader = {.limit = 8};
    struct frame frame;
    struct error error;
    assert_int_equal(feed(&reader, "123456789", &frame, &error), FRAME_BAD);
    assert_int_equal(error.code, ERR_REQUEST_TOO_LARGE);
    assert_int_equal(feed(&reader, "0123456789", &frame, &error), FRAME_INCOMPLETE);
    assert_int_equal(reader.input.size, 0);
    assert_int_equal(feed(&reader, "0\nnope\n", &frame, &error), FRAME_BAD);
    assert_int_equal(error.code, ERR_INVALID_REQUEST);
    assert_int_equal(feed(&reader, "[7]\r\n", &frame, &error), FRAME_READY);
    assert_int_equal(frame.message->child->valueint, 7);
    cJSON_Delete(frame.message);
    frame_reader_free(&reader);
}

static enum error_code read_request(const char *verb_name, const char *mode_name, const char *args)
{
    const struct verb *verb;
    enum verb_mode mode;
    struct error error = {0};
    cJSON *params = cJSON_CreateObject();
    json_set_text(params, "verb", verb_name);
    json_set_text(params, "mode", mode_name);
    json_set_text(params, "requestId", "1");
    json_set(params, "args", cJSON_Parse(args));
    bool accepted = run_request_read(params, &verb, &mode, &error);
    cJSON_Delete(params);
    return accepted ? ERR_NONE : error.code;
}

TEST(the_broker_refuses_a_tag_weaker_than_the_verb)
{
    const char *wheel = "{\"app\":\"a\",\"selector\":\"s\",\"wheel\":1}",
               *value = "{\"app\":\"a\",\"selector\":\"s\",\"value\":\"\"}";
    assert_int_equal(read_request("set-value", "Observe", value), ERR_INVALID_REQUEST);
    assert_int_equal(read_request("set-value", "TurnShared", value), ERR_NONE);
    assert_int_equal(read_request("scroll", "TurnShared", wheel), ERR_INVALID_REQUEST);
    assert_int_equal(read_request("scroll", "DesktopExclusive", wheel), ERR_NONE);
}

TEST(the_broker_checks_arguments_again_and_takes_no_local_option)
{
    assert_int_equal(read_request("record", "TurnShared", "{\"app\":\"a\",\"output\":\"x.mp4\"}"),
                     ERR_INVALID_ARGUMENTS);
    assert_int_equal(read_request("inspect", "Observe", "{\"app\":\"a\",\"depth\":1.5}"), ERR_INVALID_ARGUMENTS);
    assert_int_equal(read_request("inspect", "Observe", "{\"app\":\"a\",\"app\":\"b\"}"), ERR_INVALID_ARGUMENTS);
    assert_int_equal(read_request("inspect", "Observe", "{\"app\":\"a\",\"owner\":\" \"}"), ERR_INVALID_OWNER);
    assert_int_equal(read_request("batch", "None", "{}"), ERR_INVALID_REQUEST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_and_its_payload_arrive_byte_by_byte),
        cmocka_unit_test(a_long_line_is_refused_before_it_ends_and_reading_goes_on),
        cmocka_unit_test(the_broker_refuses_a_tag_weaker_than_the_verb),
        cmocka_unit_test(the_broker_checks_arguments_again_and_takes_no_local_option),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
