#include "service/capture/codec.h"

#include "common/base/memory.h"
#include "common/win/wide.h"
#include "service/capture/com.h"
#include "service/capture/png.h"

#include <ole2.h>
#include <stdlib.h>
#include <string.h>
#include <wincodec.h>

enum {
    BAND_ROWS = 16,
    PIXEL_SIZE = 3
};

/* In bands that stay in the cache: a WIC bitmap and converter would copy the whole image twice. */
static HRESULT write_pixels(IWICBitmapFrameEncode *frame, const struct image *image)
{
    UINT width = (UINT)image->width, stride = width * PIXEL_SIZE;
    BYTE *band = memory_new((size_t)stride * BAND_ROWS + 1, 1);
    const uint32_t *pixel = image->pixels;
    HRESULT result = S_OK;
    for (int y = 0; y < image->height && SUCCEEDED(result); y += BAND_ROWS) {
        UINT rows = (UINT)min(BAND_ROWS, image->height - y);
        /* Each pixel overwrites the alpha of the one before. */
        for (BYTE *at = band, *end = band + (size_t)rows * stride; at < end; at += PIXEL_SIZE)
            memcpy(at, pixel++, sizeof *pixel);
        result = IWICBitmapFrameEncode_WritePixels(frame, rows, stride, rows * stride, band);
    }
    free(band);
    return result;
}

static HRESULT set_quality(IPropertyBag2 *options)
{
    PROPBAG2 option = {.pstrName = L"ImageQuality"};
    VARIANT value = {0};
    V_VT(&value) = VT_R4;
    V_R4(&value) = CODEC_JPEG_QUALITY / 100.0f;
    return IPropertyBag2_Write(options, 1, &option, &value);
}

static HRESULT write_frame(IWICBitmapEncoder *encoder, const struct image *image)
{
    IWICBitmapFrameEncode *frame = NULL;
    IPropertyBag2 *options = NULL;
    WICPixelFormatGUID pixels = GUID_WICPixelFormat24bppBGR;
    HRESULT result = IWICBitmapEncoder_CreateNewFrame(encoder, &frame, &options);
    if (SUCCEEDED(result))
        result = set_quality(options);
    if (SUCCEEDED(result))
        result = IWICBitmapFrameEncode_Initialize(frame, options);
    if (SUCCEEDED(result))
        result = IWICBitmapFrameEncode_SetSize(frame, (UINT)image->width, (UINT)image->height);
    if (SUCCEEDED(result))
        result = IWICBitmapFrameEncode_SetPixelFormat(frame, &pixels);
    if (SUCCEEDED(result) && !IsEqualGUID(&pixels, &GUID_WICPixelFormat24bppBGR))
        result = WINCODEC_ERR_UNSUPPORTEDPIXELFORMAT;
    if (SUCCEEDED(result))
        result = write_pixels(frame, image);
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

static bool encode_jpeg(const struct image *image, struct buffer *out, struct error *error)
{
    IWICImagingFactory *factory = NULL;
    IWICBitmapEncoder *encoder = NULL;
    IStream *stream = NULL;
    HRESULT result = CoCreateInstance(&CLSID_WICImagingFactory, NULL, CLSCTX_INPROC_SERVER, &IID_IWICImagingFactory,
                                      (void **)&factory);
    if (SUCCEEDED(result))
        result = CreateStreamOnHGlobal(NULL, TRUE, &stream);
    if (SUCCEEDED(result))
        result = IWICImagingFactory_CreateEncoder(factory, &GUID_ContainerFormatJpeg, NULL, &encoder);
    if (SUCCEEDED(result))
        result = IWICBitmapEncoder_Initialize(encoder, stream, WICBitmapEncoderNoCache);
    if (SUCCEEDED(result))
        result = write_frame(encoder, image);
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

bool codec_encode(const struct image *image, enum codec_format format, struct buffer *out, struct error *error)
{
    if (format == CODEC_JPEG)
        return encode_jpeg(image, out, error);
    png_encode(image, format == CODEC_PNG_PLAIN, out);
    return true;
}
