#include "service/helper/helper_capture.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "service/capture/codec.h"
#include "service/capture/source.h"
#include "service/digest.h"

#include <stdlib.h>
#include <wincrypt.h>

enum {
    MAX_PIXELS = 16000000,
    MAX_PNG_BYTES = 4 * 1024 * 1024
};

static bool describe_frame(struct call *call, const struct image *image, const struct buffer *png, cJSON *frame)
{
    uint8_t digest[DIGEST_SIZE];
    char digest_text[2 * DIGEST_SIZE + 1];
    digest_of(png->data, png->size, digest);
    digest_to_hex(digest, sizeof digest, digest_text);

    DWORD size = (DWORD)(png->size + 2) / 3 * 4 + 1;
    char *base64 = memory_new(size, 1);
    call_own(call, base64);
    if (!CryptBinaryToStringA((const BYTE *)png->data, (DWORD)png->size, CRYPT_STRING_BASE64 | CRYPT_STRING_NOCRLF,
                              base64, &size))
        return error_set(&call->error, ERR_CAPTURE_UNAVAILABLE, "base64_failed");
    json_set_integer(frame, "width", image->width);
    json_set_integer(frame, "height", image->height);
    json_set_integer(frame, "bytes", (int64_t)png->size);
    json_set_text(frame, "format", "png");
    json_set_text(frame, "base64", base64);
    json_set_text(frame, "sha256", digest_text);
    return true;
}

static bool check_limit(struct call *call, int64_t size, int64_t limit, const char *word)
{
    if (size <= limit)
        return true;
    return error_set(&call->error, ERR_CAPTURE_UNAVAILABLE, "%s", word);
}

/* The helper never restores or activates: a window that needs it is unavailable. */
bool helper_capture(struct call *call, cJSON *result)
{
    int64_t began = clock_now();
    struct source source = {0};
    struct buffer png = {0};
    bool done = check_limit(call, window_area(call->target.window), MAX_PIXELS, "frame_too_large");
    if (done)
        done = source_open(&source, call->target.window, source_window_mode(), call->cancel_event, &call->error);
    if (done)
        done = codec_encode(&source.image, CODEC_PNG_PLAIN, &png, &call->error);
    if (done)
        done = check_limit(call, (int64_t)png.size, MAX_PNG_BYTES, "png_too_large");
    if (done) {
        json_set_text(result, "status", "available");
        json_set_text(result, "path", source.mode == SOURCE_WGC ? "wgc_createforwindow" : "window_surface");
        cJSON *frame = json_set(result, "frame", cJSON_CreateObject());
        done = describe_frame(call, &source.image, &png, frame);
        json_set_integer(frame, "elapsedMs", clock_now() - began);
    }
    source_close(&source);
    buffer_free(&png);
    return done;
}
