#include "tests/e2e/pixels.h"

#include "service/capture/com.h"

#include <objbase.h>
#include <wincodec.h>

struct image pixels_load(const char *path)
{
    IWICImagingFactory *factory;
    IWICBitmapDecoder *decoder;
    IWICBitmapFrameDecode *frame;
    IWICBitmapSource *converted;
    UINT width, height;
    assert_true(SUCCEEDED(CoInitializeEx(NULL, COINIT_MULTITHREADED)));
    assert_int_equal(CoCreateInstance(&CLSID_WICImagingFactory, NULL, CLSCTX_INPROC_SERVER, &IID_IWICImagingFactory,
                                      (void **)&factory),
                     S_OK);
    assert_int_equal(IWICImagingFactory_CreateDecoderFromFilename(factory, harness_wide(path), NULL, GENERIC_READ,
                                                                  WICDecodeMetadataCacheOnDemand, &decoder),
                     S_OK);
    assert_int_equal(IWICBitmapDecoder_GetFrame(decoder, 0, &frame), S_OK);
    assert_int_equal(WICConvertBitmapSource(&GUID_WICPixelFormat32bppBGRA, (IWICBitmapSource *)frame, &converted),
                     S_OK);
    assert_int_equal(IWICBitmapSource_GetSize(converted, &width, &height), S_OK);
    struct image image = image_new((int)width, (int)height);
    harness_keep(image.pixels);
    assert_int_equal(
        IWICBitmapSource_CopyPixels(converted, NULL, width * 4, (UINT)image_bytes(&image), (BYTE *)image.pixels), S_OK);
    com_release(converted);
    com_release(frame);
    com_release(decoder);
    com_release(factory);
    CoUninitialize();
    return image;
}

uint32_t pixels_at(struct image image, int x, int y)
{
    assert_in_range(x, 0, image.width - 1);
    assert_in_range(y, 0, image.height - 1);
    return image.pixels[y * image.width + x] & 0xffffff;
}

int pixels_count(struct image image, uint32_t colour, int tolerance)
{
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        bool close = true;
        for (int shift = 0; shift < 24; shift += 8)
            close &= abs((int)(image.pixels[i] >> shift & 255) - (int)(colour >> shift & 255)) <= tolerance;
        count += close;
    }
    return count;
}

RECT pixels_panel(const struct fixture *fixture)
{
    RECT panel;
    assert_true(GetWindowRect(GetDlgItem(fixture->window, 98), &panel));
    return panel;
}

int count_files(const char *pattern)
{
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(harness_wide(harness_path(pattern)), &entry);
    int count = 0;
    if (search == INVALID_HANDLE_VALUE)
        return 0;
    do
        count += entry.cFileName[0] != L'.';
    while (FindNextFileW(search, &entry));
    FindClose(search);
    return count;
}
