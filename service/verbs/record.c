/* record. */
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/capture/codec.h"
#include "service/capture/cursor.h"
#include "service/capture/h264.h"
#include "service/capture/mp4.h"
#include "service/capture/popups.h"
#include "service/finding/lookup.h"
#include "service/views/picture.h"
#include "service/worker/handler.h"

#include <stdlib.h>

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

enum {
    FRAMES_DEFAULT_EDGE = 1280,
    SMALLEST_RETRY_EDGE = 640,
    MICROSECONDS = 1000000,
    GOOD_CADENCE_PERCENT = 90
};

/* A tick is one frame interval. One that is missed is skipped, so that the video keeps to real time. */
struct recorder {
    struct call *call;
    const struct record_args *args;
    int fps, max_edge;
    struct target subject; /* the window on film, which may be a popup of the call's target */
    struct source source;
    struct box crop; /* of the source's picture; no width for all of it */
    struct popups popups;
    struct cursor *cursor;
    struct image shown, next, scaled;
    struct h264 *encoder;
    struct mp4 mp4;
    struct buffer bytes;
    HANDLE timer;
    LARGE_INTEGER began;
    int64_t end_tick, elapsed_ms;
    const char *stop_reason;
};

static int64_t microseconds_since(LARGE_INTEGER start)
{
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    int64_t counts = now.QuadPart - start.QuadPart;
    return counts / frequency.QuadPart * MICROSECONDS + counts % frequency.QuadPart * MICROSECONDS / frequency.QuadPart;
}

static void send_video(struct recorder *recorder)
{
    if (!recorder->bytes.size)
        return;
    cJSON *about = picture_about("video");
    json_set_integer(about, "frames", recorder->mp4.frames);
    picture_send(recorder->call, about, &recorder->bytes);
    buffer_clear(&recorder->bytes);
}

static bool take_coded_frame(void *context, const uint8_t *coded, size_t size, struct mp4_time time,
                             struct error *error)
{
    struct recorder *recorder = context;
    bool added = mp4_add(&recorder->mp4, coded, size, time, &recorder->bytes, error);
    send_video(recorder);
    return added;
}

static bool open_source(struct recorder *recorder)
{
    struct call *call = recorder->call;
    struct element *element = NULL;
    bool from_screen = recorder->args->capture_screen;
    if (!picture_prepare(call, from_screen))
        return false;
    if (arguments_name_element(call->args)) {
        element = lookup_element(call, call->args->selector, PURPOSE_LOOK);
        if (!element)
            return false;
    }
    HWND window = picture_window_of(call, element);
    if (!target_from_window(window, &recorder->subject, &call->error))
        return false;
    if (!picture_open(call, &recorder->source, window, from_screen ? PICTURE_FROM_SCREEN : PICTURE_MAY_ACTIVATE))
        return false;
    if (!target_check(&call->target, &call->error))
        return false;
    if (!element)
        return true;
    return picture_find_element(call, &recorder->source, element, &recorder->crop);
}

/* Microsoft documents no largest size for its encoder, so one that it refuses is halved. */
static bool open_encoder(struct recorder *recorder)
{
    struct error *error = &recorder->call->error;
    struct box content = recorder->crop.width ? recorder->crop : image_box(&recorder->source.image);
    struct box wanted = box_for_video(content.width, content.height, recorder->max_edge), frame;
    int edge = box_longest_video_edge(wanted.width, wanted.height, recorder->fps);
    do {
        frame = box_for_video(wanted.width, wanted.height, edge);
        recorder->encoder = h264_open(frame.width, frame.height, recorder->fps, take_coded_frame, recorder, error);
        edge /= 2;
    } while (!recorder->encoder && error->native && edge >= SMALLEST_RETRY_EDGE);
    recorder->mp4 = (struct mp4){frame.width, frame.height, recorder->fps};
    if (frame.width != wanted.width || frame.height != wanted.height)
        call_warn(recorder->call, "%dx%d at %d fps is too much for the H.264 encoder, so the video is scaled to %dx%d.",
                  wanted.width, wanted.height, recorder->fps, frame.width, frame.height);
    return recorder->encoder != NULL;
}

static bool open_video(struct recorder *recorder)
{
    struct error *error = &recorder->call->error;
    if (!open_encoder(recorder))
        return false;
    if (recorder->args->cursor) {
        recorder->cursor = cursor_open(!recorder->args->no_click_highlight, error);
        if (!recorder->cursor)
            return false;
    }
    /* An ordinary wait is rounded up to the system's 15.6 ms tick, which is half a frame. */
    recorder->timer = CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (recorder->timer)
        return true;
    return wide_fail(error, ERR_INTERNAL, GetLastError(), "Cannot make the frame timer");
}

/* Centres the content on black, shrunk if it has outgrown the frame. */
static void compose(struct recorder *recorder, struct image *frame, cJSON *sample)
{
    const struct source *source = &recorder->source;
    const struct image *content = &source->image;
    struct box part = recorder->crop.width ? recorder->crop : image_box(content);
    struct box screen = {source->origin.x + part.x, source->origin.y + part.y, part.width, part.height};
    struct image cropped = {0};
    if (recorder->crop.width || recorder->popups.count) {
        cropped = image_crop(content, part);
        popups_draw(&recorder->popups, &cropped, (POINT){screen.x, screen.y});
        content = &cropped;
    }
    struct box place = box_fit(content->width, content->height, recorder->mp4.width, recorder->mp4.height);
    if (place.width != content->width || place.height != content->height) {
        image_set_size(&recorder->scaled, place.width, place.height);
        image_shrink(content, &recorder->scaled);
        content = &recorder->scaled;
    }
    image_set_size(frame, recorder->mp4.width, recorder->mp4.height);
    if (place.width != frame->width || place.height != frame->height)
        image_fill(frame, image_box(frame), 0);
    image_paste(frame, place.x, place.y, content);
    if (recorder->cursor)
        cursor_draw(recorder->cursor, frame, screen, place, sample);
    image_free(&cropped);
}

static bool send_sample(struct recorder *recorder, const cJSON *sample, bool changed)
{
    struct buffer jpeg = {0};
    bool encoded = true;
    if (changed)
        encoded = codec_encode(&recorder->shown, CODEC_JPEG, &jpeg, &recorder->call->error);
    if (encoded)
        picture_send(recorder->call, json_copy(sample), &jpeg);
    buffer_free(&jpeg);
    return encoded;
}

static bool add_frame(struct recorder *recorder, int64_t tick, bool fresh)
{
    cJSON *sample = picture_about("sample");
    json_set_integer(sample, "elapsedMs", recorder->elapsed_ms);
    json_set_real(sample, "mediaTimeMs", (double)tick * 1000 / recorder->fps);
    bool redraw = popups_update(&recorder->popups, &recorder->source) || fresh || recorder->cursor;
    if (redraw)
        compose(recorder, &recorder->next, sample);
    bool changed = redraw && !image_equal(&recorder->next, &recorder->shown);
    if (changed)
        image_swap(&recorder->shown, &recorder->next);
    bool added = h264_encode(recorder->encoder, changed ? &recorder->shown : NULL, tick, &recorder->call->error);
    if (added && recorder->args->frames)
        added = send_sample(recorder, sample, changed);
    cJSON_Delete(sample);
    return added;
}

static void announce_start(struct recorder *recorder)
{
    struct call *call = recorder->call;
    cJSON *about = picture_about("started");
    json_set_text(about, "title", call_own(call, window_title(call->target.window)));
    json_set_integer(about, "pid", call->target.process.pid);
    json_set_integer(about, "width", recorder->mp4.width);
    json_set_integer(about, "height", recorder->mp4.height);
    json_set_integer(about, "maxEdge", recorder->max_edge);
    json_set_integer(about, "quality", CODEC_JPEG_QUALITY);
    picture_send(call, about, &(struct buffer){0});
}

/* False if the caller stops the recording first. */
static bool wait_for_tick(struct recorder *recorder, int64_t tick)
{
    int64_t left = tick * MICROSECONDS / recorder->fps - microseconds_since(recorder->began);
    if (left <= 0)
        return WaitForSingleObject(recorder->call->cancel_event, 0) != WAIT_OBJECT_0;
    HANDLE waits[] = {recorder->call->cancel_event, recorder->timer};
    SetWaitableTimer(recorder->timer, &(LARGE_INTEGER){.QuadPart = -10 * left}, 0, NULL, NULL, FALSE);
    return WaitForMultipleObjects(2, waits, FALSE, INFINITE) != WAIT_OBJECT_0;
}

static bool film(struct recorder *recorder)
{
    int64_t last_tick = (int64_t)recorder->args->duration_sec * recorder->fps, tick = 0;
    if (!last_tick)
        last_tick = INT64_MAX;
    /* The clock starts after the first frame, on which the encoder spends its start-up time. */
    if (call_cancelled(recorder->call) || !add_frame(recorder, 0, true))
        return false;
    QueryPerformanceCounter(&recorder->began);
    announce_start(recorder);

    bool going = true;
    while (going && !recorder->stop_reason) {
        bool stopped = !wait_for_tick(recorder, ++tick), fresh = false;
        int64_t elapsed = microseconds_since(recorder->began);
        tick = min(last_tick, max(tick, elapsed * recorder->fps / MICROSECONDS));
        recorder->elapsed_ms = elapsed / 1000;
        recorder->end_tick = tick;
        if (stopped || tick == last_tick) {
            recorder->stop_reason = stopped ? "cancelled" : "duration_elapsed";
            break;
        }
        struct error closed;
        going = source_update(&recorder->source, &fresh, &recorder->call->error);
        /* After the read, so that neither a closing window's failure nor its successor's pixels count. */
        if (!target_check(&recorder->subject, &closed))
            recorder->stop_reason = "target_closed";
        else if (going)
            going = add_frame(recorder, tick, fresh);
    }
    return recorder->stop_reason != NULL;
}

/* Also after a failure, so that what was filmed until then is kept. */
static bool finalize(struct recorder *recorder, struct error *error)
{
    struct buffer header = {0};
    bool drained = h264_drain(recorder->encoder, error);
    mp4_finish(&recorder->mp4, recorder->end_tick, &recorder->bytes, &header);
    send_video(recorder);
    if (header.size)
        picture_send(recorder->call, picture_about("header"), &header);
    buffer_free(&header);
    if (!drained)
        return false;
    if (recorder->mp4.frames)
        return true;
    return error_set(error, ERR_ENCODER_UNAVAILABLE, "The encoder gave no frames.");
}

static void describe(const struct recorder *recorder, struct record_result *result)
{
    double cadence = (double)recorder->mp4.frames / (double)recorder->end_tick;
    *result = (struct record_result){.path = "",
                                     .duration_sec = recorder->args->duration_sec,
                                     .fps = recorder->fps,
                                     .frames = recorder->mp4.frames,
                                     .width = recorder->mp4.width,
                                     .height = recorder->mp4.height,
                                     .codec = "h264",
                                     .mode = source_mode_name(recorder->source.mode),
                                     .elapsed_ms = recorder->elapsed_ms,
                                     .achieved_fps = cadence * recorder->fps,
                                     .cadence_ratio = cadence,
                                     .stop_reason = recorder->stop_reason};
    if (cadence * 100 < GOOD_CADENCE_PERCENT)
        call_warn(recorder->call,
                  "The capture cadence was %.1f of the %d fps asked for. The video keeps to real time; lower --fps or "
                  "--max-edge for an even one.",
                  result->achieved_fps, recorder->fps);
    if (recorder->popups.missed_some)
        call_warn(recorder->call,
                  "A popup could not be captured, and is missing from the video. --capture-screen includes it.");
}

bool handle_record(struct call *call, const struct record_args *args, struct record_result *result)
{
    struct recorder recorder = {call, args, args->fps, args->max_edge};
    if (args->frames && !recorder.max_edge)
        recorder.max_edge = FRAMES_DEFAULT_EDGE;
    /* A recording has no deadline, but finding its subject has. */
    call->deadline = clock_now() + args->common.request_timeout;

    struct error later;
    bool done = open_source(&recorder);
    if (done)
        done = open_video(&recorder);
    if (done)
        done = film(&recorder);
    if (recorder.end_tick)
        done &= finalize(&recorder, done ? &call->error : &later);
    if (done)
        describe(&recorder, result);

    if (recorder.timer)
        CloseHandle(recorder.timer);
    h264_close(recorder.encoder);
    mp4_free(&recorder.mp4);
    cursor_close(recorder.cursor);
    popups_close(&recorder.popups);
    source_close(&recorder.source);
    image_free(&recorder.shown);
    image_free(&recorder.next);
    image_free(&recorder.scaled);
    buffer_free(&recorder.bytes);
    return done;
}

/* The client, which has saved the file, says where it is. */
void show_record(const struct record_args *args, const struct record_result *result, struct lines *out)
{
    (void)args, (void)result, (void)out;
}
