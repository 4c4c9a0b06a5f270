#include "service/capture/codec.h"

#include "common/base/memory.h"
#include "common/win/wide.h"
#include "service/capture/com.h"

#include <ole2.h>
#include <stdlib.h>
#include <string.h>
#include <wincodec.h>

enum {
    BAND_ROWS = 16
};

/* In bands that stay in the cache: a WIC bitmap and converter would copy the whole image twice. */
static HRESULT write_pixels(IWICBitmapFrameEncode *frame, const struct image *image, UINT pixel_size)
{
    UINT width = (UINT)image->width, stride = width * pixel_size;
    BYTE *band = memory_new((size_t)stride * BAND_ROWS + 1, 1);
    const uint32_t *pixel = image->pixels;
    HRESULT result = S_OK;
    for (int y = 0; y < image->height && SUCCEEDED(result); y += BAND_ROWS) {
        UINT rows = (UINT)min(BAND_ROWS, image->height - y);
        /* With three bytes a pixel, the next one overwrites the alpha. */
        for (BYTE *at = band, *end = band + (size_t)rows * stride; at < end; at += pixel_size) {
            uint32_t opaque = *pixel++ | 0xff000000;
            memcpy(at, &opaque, sizeof opaque);
        }
        result = IWICBitmapFrameEncode_WritePixels(frame, rows, stride, rows * stride, band);
    }
    free(band);
    return result;
}

static HRESULT set_options(IPropertyBag2 *options, enum codec_format format)
{
    PROPBAG2 option = {0};
    VARIANT value = {0};
    if (format == CODEC_JPEG) {
        option.pstrName = L"ImageQuality";
        V_VT(&value) = VT_R4;
        V_R4(&value) = CODEC_JPEG_QUALITY / 100.0f;
    } else {
        /* Flat colour and text compress well as they are, and trying each filter on each row is most of the time. */
        option.pstrName = L"FilterOption";
        V_VT(&value) = VT_UI1;
        V_UI1(&value) = WICPngFilterNone;
    }
    return IPropertyBag2_Write(options, 1, &option, &value);
}

static HRESULT write_frame(IWICBitmapEncoder *encoder, const struct image *image, enum codec_format format)
{
    IWICBitmapFrameEncode *frame = NULL;
    IPropertyBag2 *options = NULL;
    bool with_alpha = format == CODEC_PNG_PLAIN;
    const GUID *wanted = with_alpha ? &GUID_WICPixelFormat32bppBGRA : &GUID_WICPixelFormat24bppBGR;
    WICPixelFormatGUID pixels = *wanted;
    HRESULT result = IWICBitmapEncoder_CreateNewFrame(encoder, &frame, &options);
    if (SUCCEEDED(result))
        result = set_options(options, format);
    if (SUCCEEDED(result))
        result = IWICBitmapFrameEncode_Initialize(frame, options);
    if (SUCCEEDED(result))
        result = IWICBitmapFrameEncode_SetSize(frame, (UINT)image->width, (UINT)image->height);
    if (SUCCEEDED(result))
        result = IWICBitmapFrameEncode_SetPixelFormat(frame, &pixels);
    if (SUCCEEDED(result))
        result = IsEqualGUID(&pixels, wanted) ? write_pixels(frame, image, with_alpha ? 4 : 3)
                                              : WINCODEC_ERR_UNSUPPORTEDPIXELFORMAT;
    if (SUCCEEDED(result))
        result = IWICBitmapFrameEncode_Commit(frame);
    com_release(options);
    com_release(frame);
    return result;
}

static HRESULT read_stream(IStream *stream, struct buffer *out)
{
    STATSTG facts;
    ULONG size = 0;
    HRESULT result = IStream_Stat(stream, &facts, STATFLAG_NONAME);
    if (SUCCEEDED(result))
        result = IStream_Seek(stream, (LARGE_INTEGER){.QuadPart = 0}, STREAM_SEEK_SET, NULL);
    if (SUCCEEDED(result))
        result = IStream_Read(stream, buffer_reserve(out, facts.cbSize.LowPart), facts.cbSize.LowPart, &size);
    if (SUCCEEDED(result))
        buffer_commit(out, size);
    return result;
}

bool codec_encode(const struct image *image, enum codec_format format, struct buffer *out, struct error *error)
{
    IWICImagingFactory *factory = NULL;
    IWICBitmapEncoder *encoder = NULL;
    IStream *stream = NULL;
    const GUID *container = format == CODEC_JPEG ? &GUID_ContainerFormatJpeg : &GUID_ContainerFormatPng;
    HRESULT result = CoCreateInstance(&CLSID_WICImagingFactory, NULL, CLSCTX_INPROC_SERVER, &IID_IWICImagingFactory,
                                      (void **)&factory);
    if (SUCCEEDED(result))
        result = CreateStreamOnHGlobal(NULL, TRUE, &stream);
    if (SUCCEEDED(result))
        result = IWICImagingFactory_CreateEncoder(factory, container, NULL, &encoder);
    if (SUCCEEDED(result))
        result = IWICBitmapEncoder_Initialize(encoder, stream, WICBitmapEncoderNoCache);
    if (SUCCEEDED(result))
        result = write_frame(encoder, image, format);
    if (SUCCEEDED(result))
        result = IWICBitmapEncoder_Commit(encoder);
    if (SUCCEEDED(result))
        result = read_stream(stream, out);
    com_release(encoder);
    com_release(stream);
    com_release(factory);
    if (SUCCEEDED(result))
        return true;
    return wide_fail(error, ERR_ENCODER_UNAVAILABLE, (DWORD)result, "Cannot encode the image");
}
