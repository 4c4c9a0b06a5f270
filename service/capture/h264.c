#include "service/capture/h264.h"

#include "common/base/memory.h"
#include "common/win/wide.h"
#include "service/capture/com.h"
#include "service/desktop/system.h"

#include <codecapi.h>
#include <mfapi.h>
#include <mferror.h>
#include <mftransform.h>
#include <stdlib.h>
#include <string.h>
#include <strmif.h>

enum {
    UNITS_PER_SECOND = 10000000,
    MIN_BIT_RATE = 1000000,
    MAX_BIT_RATE = 24000000,
    SECONDS_PER_KEY_FRAME = 2
};

/* Spelled out because the two toolchains keep them in different libraries, or offer them to C++ only. */
static const CLSID encoder_class = {0x6ca50344, 0x051a, 0x4ded, {0x97, 0x79, 0xa4, 0x33, 0x05, 0x16, 0x5e, 0x35}};
static const IID codec_api_id = {0x901db4c7, 0x31ce, 0x41a2, {0x85, 0xdc, 0x8f, 0xa0, 0xbf, 0x41, 0xb8, 0xda}};
static const GUID key_frame_distance = {0x95f31b26, 0x95a4, 0x41aa, {0x93, 0x03, 0x24, 0x6a, 0x7f, 0xc6, 0xee, 0xf1}};
static const GUID low_latency = {0x9c27891a, 0xed7a, 0x40e1, {0x88, 0xe8, 0xb2, 0x27, 0x27, 0xa0, 0x24, 0xee}};

struct h264 {
    int width, height, fps;
    h264_sink *sink;
    void *context;
    const struct media_calls *media; /* set while Media Foundation is started */
    IMFTransform *transform;
    IMFMediaBuffer *picture; /* never written again, since the encoder may still be reading it */
    IMFMediaBuffer *coded;   /* reused; NULL if the encoder brings its own */
    struct buffer waiting;   /* the times of the frames that it holds, oldest first */
    bool has_delivered;
    LONGLONG first_time;
};

static bool check(HRESULT result, struct error *error)
{
    if (SUCCEEDED(result))
        return true;
    return wide_fail(error, ERR_ENCODER_UNAVAILABLE, (DWORD)result, "The H.264 encoder failed");
}

static DWORD picture_size(const struct h264 *encoder)
{
    return (DWORD)encoder->width * (DWORD)encoder->height * 2;
}

static UINT64 pair(int high, int low)
{
    return (UINT64)high << 32 | (UINT32)low;
}

static HRESULT set_type(struct h264 *encoder, bool output)
{
    IMFMediaType *type = NULL;
    HRESULT result = encoder->media->create_type(&type);
    if (FAILED(result))
        return result;
    /* An attribute that could not be stored makes the transform refuse the type. */
    IMFMediaType_SetGUID(type, &MF_MT_MAJOR_TYPE, &MFMediaType_Video);
    /* Not NV12: for a width that is no multiple of four, Windows and Wine disagree about its stride. */
    IMFMediaType_SetGUID(type, &MF_MT_SUBTYPE, output ? &MFVideoFormat_H264 : &MFVideoFormat_YUY2);
    IMFMediaType_SetUINT64(type, &MF_MT_FRAME_SIZE, pair(encoder->width, encoder->height));
    IMFMediaType_SetUINT64(type, &MF_MT_FRAME_RATE, pair(encoder->fps, 1));
    IMFMediaType_SetUINT64(type, &MF_MT_PIXEL_ASPECT_RATIO, pair(1, 1));
    IMFMediaType_SetUINT32(type, &MF_MT_INTERLACE_MODE, MFVideoInterlace_Progressive);
    IMFMediaType_SetUINT32(type, &MF_MT_YUV_MATRIX, MFVideoTransferMatrix_BT709);
    IMFMediaType_SetUINT32(type, &MF_MT_VIDEO_NOMINAL_RANGE, MFNominalRange_16_235);
    if (output) {
        int64_t rate = (int64_t)encoder->width * encoder->height * encoder->fps / 8;
        IMFMediaType_SetUINT32(type, &MF_MT_AVG_BITRATE, (UINT32)max(MIN_BIT_RATE, min(rate, MAX_BIT_RATE)));
        /* The one profile that rules out B-frames, and the delay that they bring. */
        IMFMediaType_SetUINT32(type, &MF_MT_MPEG2_PROFILE, eAVEncH264VProfile_Base);
    }
    if (output)
        result = IMFTransform_SetOutputType(encoder->transform, 0, type, 0);
    else
        result = IMFTransform_SetInputType(encoder->transform, 0, type, 0);
    com_release(type);
    return result;
}

/* Preferences only. Without low latency the encoder holds back many frames, which a crash would lose. */
static void tune(struct h264 *encoder)
{
    ICodecAPI *codec = NULL;
    VARIANT value = {0};
    if (FAILED(com_query(encoder->transform, &codec_api_id, &codec)))
        return;
    V_VT(&value) = VT_BOOL;
    V_BOOL(&value) = VARIANT_TRUE;
    codec->lpVtbl->SetValue(codec, &low_latency, &value);
    V_VT(&value) = VT_UI4;
    V_UI4(&value) = (ULONG)encoder->fps * SECONDS_PER_KEY_FRAME;
    codec->lpVtbl->SetValue(codec, &key_frame_distance, &value);
    com_release(codec);
}

static HRESULT prepare_output(struct h264 *encoder)
{
    MFT_OUTPUT_STREAM_INFO stream = {0};
    com_release(encoder->coded);
    encoder->coded = NULL;
    HRESULT result = IMFTransform_GetOutputStreamInfo(encoder->transform, 0, &stream);
    if (FAILED(result) || (stream.dwFlags & MFT_OUTPUT_STREAM_PROVIDES_SAMPLES))
        return result;
    return encoder->media->create_buffer(max(stream.cbSize, 2 * picture_size(encoder)), &encoder->coded);
}

static bool start(struct h264 *encoder, struct error *error)
{
    const struct media_calls *media = system_media_calls();
    if (media && SUCCEEDED(media->startup(MF_VERSION, MFSTARTUP_LITE)))
        encoder->media = media;
    if (!encoder->media || FAILED(CoCreateInstance(&encoder_class, NULL, CLSCTX_INPROC_SERVER, &IID_IMFTransform,
                                                   (void **)&encoder->transform))) {
        error_set(error, ERR_ENCODER_UNAVAILABLE,
                  "Recording needs Media Foundation's H.264 encoder, which is missing.");
        return error_hint(error, "Install the Media Feature Pack (Windows N), the Media Foundation feature (Windows "
                                 "Server) or GStreamer's plugins (Wine). screenshot works without it.");
    }
    tune(encoder);
    /* The encoder takes no input type until it has its output type. */
    HRESULT result = set_type(encoder, true);
    if (SUCCEEDED(result))
        result = set_type(encoder, false);
    if (FAILED(result)) {
        error_set(error, ERR_ENCODER_UNAVAILABLE, "The H.264 encoder refuses %dx%d at %d fps (0x%08lx).",
                  encoder->width, encoder->height, encoder->fps, (unsigned long)result);
        error->native = (unsigned long)result;
        return error_hint(error, "Lower --max-edge or --fps.");
    }
    IMFTransform_ProcessMessage(encoder->transform, MFT_MESSAGE_NOTIFY_BEGIN_STREAMING, 0);
    IMFTransform_ProcessMessage(encoder->transform, MFT_MESSAGE_NOTIFY_START_OF_STREAM, 0);
    return check(prepare_output(encoder), error);
}

struct h264 *h264_open(int width, int height, int fps, h264_sink *sink, void *context, struct error *error)
{
    struct h264 *encoder = memory_new(1, sizeof *encoder);
    *encoder = (struct h264){.width = width, .height = height, .fps = fps, .sink = sink, .context = context};
    if (start(encoder, error))
        return encoder;
    h264_close(encoder);
    return NULL;
}

static HRESULT wrap(const struct h264 *encoder, IMFMediaBuffer *buffer, IMFSample **sample)
{
    HRESULT result = encoder->media->create_sample(sample);
    return FAILED(result) ? result : IMFSample_AddBuffer(*sample, buffer);
}

/* Wine's x264 ignores the profile: it reorders frames, and adds 1,000 hours to their times. */
static struct mp4_time take_time(struct h264 *encoder, LONGLONG sample_time)
{
    if (!encoder->has_delivered)
        encoder->first_time = sample_time;
    encoder->has_delivered = true;
    int64_t shown = ((sample_time - encoder->first_time) * encoder->fps + UNITS_PER_SECOND / 2) / UNITS_PER_SECOND;
    struct mp4_time time = {shown, shown};
    if (encoder->waiting.size) {
        memcpy(&time.decoded, encoder->waiting.data, sizeof time.decoded);
        buffer_drop_front(&encoder->waiting, sizeof time.decoded);
    }
    return time;
}

static bool deliver(struct h264 *encoder, IMFSample *sample, struct error *error)
{
    IMFMediaBuffer *buffer = NULL;
    LONGLONG time = 0;
    BYTE *bytes = NULL;
    DWORD size = 0;
    HRESULT result = IMFSample_GetSampleTime(sample, &time);
    if (SUCCEEDED(result))
        result = IMFSample_ConvertToContiguousBuffer(sample, &buffer);
    if (SUCCEEDED(result))
        result = IMFMediaBuffer_Lock(buffer, &bytes, NULL, &size);
    bool delivered = check(result, error);
    if (delivered) {
        delivered = encoder->sink(encoder->context, bytes, size, take_time(encoder, time), error);
        IMFMediaBuffer_Unlock(buffer);
    }
    com_release(buffer);
    return delivered;
}

static HRESULT accept_new_output_type(struct h264 *encoder)
{
    IMFMediaType *type = NULL;
    HRESULT result = IMFTransform_GetOutputAvailableType(encoder->transform, 0, 0, &type);
    if (SUCCEEDED(result))
        result = IMFTransform_SetOutputType(encoder->transform, 0, type, 0);
    com_release(type);
    return FAILED(result) ? result : prepare_output(encoder);
}

static bool collect_output(struct h264 *encoder, struct error *error)
{
    for (bool going = true; going;) {
        MFT_OUTPUT_DATA_BUFFER output = {0};
        DWORD status = 0;
        HRESULT result = S_OK;
        if (encoder->coded)
            result = IMFMediaBuffer_SetCurrentLength(encoder->coded, 0);
        if (SUCCEEDED(result) && encoder->coded)
            result = wrap(encoder, encoder->coded, &output.pSample);
        if (SUCCEEDED(result))
            result = IMFTransform_ProcessOutput(encoder->transform, 0, 1, &output, &status);
        if (result == MF_E_TRANSFORM_STREAM_CHANGE)
            going = check(accept_new_output_type(encoder), error);
        else if (result != MF_E_TRANSFORM_NEED_MORE_INPUT) {
            going = check(result, error);
            if (going)
                going = deliver(encoder, output.pSample, error);
        }
        com_release(output.pEvents);
        com_release(output.pSample);
        if (result == MF_E_TRANSFORM_NEED_MORE_INPUT)
            return true;
    }
    return false;
}

static HRESULT load_picture(struct h264 *encoder, const struct image *image)
{
    BYTE *bytes;
    com_release(encoder->picture);
    encoder->picture = NULL;
    HRESULT result = encoder->media->create_buffer(picture_size(encoder), &encoder->picture);
    if (SUCCEEDED(result))
        result = IMFMediaBuffer_Lock(encoder->picture, &bytes, NULL, NULL);
    if (FAILED(result))
        return result;
    image_to_yuy2(image, bytes);
    IMFMediaBuffer_Unlock(encoder->picture);
    return IMFMediaBuffer_SetCurrentLength(encoder->picture, picture_size(encoder));
}

bool h264_encode(struct h264 *encoder, const struct image *image, int64_t time, struct error *error)
{
    IMFSample *sample = NULL;
    HRESULT result = image ? load_picture(encoder, image) : S_OK;
    if (SUCCEEDED(result))
        result = wrap(encoder, encoder->picture, &sample);
    if (SUCCEEDED(result))
        result = IMFSample_SetSampleTime(sample, time * UNITS_PER_SECOND / encoder->fps);
    if (SUCCEEDED(result))
        result = IMFSample_SetSampleDuration(sample, UNITS_PER_SECOND / encoder->fps);
    if (SUCCEEDED(result))
        result = IMFTransform_ProcessInput(encoder->transform, 0, sample, 0);
    com_release(sample);
    if (!check(result, error))
        return false;
    buffer_append(&encoder->waiting, &time, sizeof time);
    return collect_output(encoder, error);
}

bool h264_drain(struct h264 *encoder, struct error *error)
{
    IMFTransform_ProcessMessage(encoder->transform, MFT_MESSAGE_NOTIFY_END_OF_STREAM, 0);
    if (!check(IMFTransform_ProcessMessage(encoder->transform, MFT_MESSAGE_COMMAND_DRAIN, 0), error))
        return false;
    return collect_output(encoder, error);
}

void h264_close(struct h264 *encoder)
{
    if (!encoder)
        return;
    com_release(encoder->transform);
    com_release(encoder->picture);
    com_release(encoder->coded);
    if (encoder->media)
        encoder->media->shutdown();
    buffer_free(&encoder->waiting);
    free(encoder);
}
