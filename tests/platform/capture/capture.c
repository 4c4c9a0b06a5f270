/* Windows.Graphics.Capture. A thread for each session plays the compositor, and reads the window's own surface. */
#include "tests/platform/capture/object.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <winstring.h>

#define CLASS(name) L"Windows.Graphics.Capture." name

enum {
    MAX_BUFFERS = 8,
    REFRESH_MS = 16,
    FRAMES_AFTER_EMPTY = 20 /* winapp.exe, which works on Windows, drops all frames for 50 ms after an empty one */
};

struct size {
    INT32 width, height;
};

struct item {
    struct object object;
    HWND window;
};

struct handler {
    const struct {
        void *unknown[3];
        HRESULT(WINAPI *invoke)(struct handler *self, void *sender, void *arguments);
    } *methods;
};

/* A buffer is free, then queued, then lent to a frame until that is closed. */
struct buffer {
    struct texture *texture;
    struct size content;
    LONGLONG queued; /* its place in the queue, or 0 */
    BOOL lent;
};

struct pool {
    struct object object;
    SRWLOCK lock;
    struct buffer buffers[MAX_BUFFERS];
    LONGLONG last_queued;
    struct handler *handler;
    BOOL closed, has_session;
};

struct frame {
    struct object object;
    struct pool *pool;
    struct buffer buffer;
    volatile LONG closed;
};

struct session {
    struct object object;
    struct run *run;
    BOOL started;
};

/* What a session shares with its thread, which may outlive it. */
struct run {
    struct object object;
    struct pool *pool;
    HWND window;
    HANDLE stop;
};

static struct size size_of(HWND window)
{
    RECT bounds = {0};
    GetWindowRect(window, &bounds);
    return (struct size){bounds.right - bounds.left, bounds.bottom - bounds.top};
}

/* Frames */

static HRESULT WINAPI frame_close(void *self)
{
    struct frame *frame = object_of(self);
    if (InterlockedExchange(&frame->closed, TRUE))
        return S_OK;
    AcquireSRWLockExclusive(&frame->pool->lock);
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        if (frame->pool->buffers[i].texture == frame->buffer.texture)
            frame->pool->buffers[i].lent = FALSE;
    ReleaseSRWLockExclusive(&frame->pool->lock);
    return S_OK;
}

static void destroy_frame(void *self)
{
    struct frame *frame = self;
    frame_close(frame);
    object_release(frame->buffer.texture);
    object_release(frame->pool);
}

static HRESULT WINAPI frame_get_surface(struct frame *frame, void **surface)
{
    *surface = frame->closed ? NULL : surface_new(frame->buffer.texture);
    return frame->closed ? CLOSED_ERROR : S_OK;
}

static HRESULT WINAPI frame_get_content_size(struct frame *frame, struct size *size)
{
    *size = frame->buffer.content;
    return frame->closed ? CLOSED_ERROR : S_OK;
}

static struct frame *frame_new(struct pool *pool, struct buffer *buffer)
{
    static struct face_kind kind = {L"fa50c623-38da-4b32-acf3-fa9734ad800e",
                                    CLASS(L"Direct3D11CaptureFrame"),
                                    {[6] = METHOD(frame_get_surface), [8] = METHOD(frame_get_content_size)}};
    static struct face_kind closable = {CLOSABLE_ID, CLASS(L"Direct3D11CaptureFrame"), {[6] = METHOD(frame_close)}};
    struct frame *frame = OBJECT_NEW(struct frame, destroy_frame, &kind, &closable);
    buffer->queued = 0;
    buffer->lent = TRUE;
    frame->pool = object_retain(pool);
    frame->buffer = *buffer;
    object_retain(buffer->texture);
    return frame;
}

/* The compositor */

static void fill_halves(UINT16 *row, const UINT32 *pixels, size_t width, const struct levels *levels)
{
    const UINT16 opaque = 0x3c00;
    for (size_t x = 0; x < width; x++) {
        for (size_t channel = 0; channel < 3; channel++)
            row[4 * x + channel] = levels->half[(BYTE)(pixels[x] >> (16 - 8 * channel))];
        row[4 * x + 3] = opaque;
    }
}

static void fill_bytes(UINT32 *row, const UINT32 *pixels, size_t width, const struct levels *levels)
{
    const BYTE *clipped = levels->clipped;
    for (size_t x = 0; x < width && !levels->is_hdr; x++)
        row[x] = pixels[x] | 0xff000000;
    for (size_t x = 0; x < width && levels->is_hdr; x++)
        row[x] = 0xff000000 | (UINT32)clipped[(BYTE)(pixels[x] >> 16)] << 16 |
                 (UINT32)clipped[(BYTE)(pixels[x] >> 8)] << 8 | clipped[(BYTE)pixels[x]];
}

/* Clips to the texture, and leaves the rest of it alone. NULL `pixels` make an empty frame. */
static void fill_buffer(struct buffer *buffer, const UINT32 *pixels, struct size size)
{
    struct texture *texture = buffer->texture;
    size_t width = min((UINT)size.width, texture->layout.Width),
           height = min((UINT)size.height, texture->layout.Height);
    struct levels levels;
    display_levels(&levels);
    for (size_t y = 0; y < height; y++) {
        BYTE *row = texture_bytes(texture) + y * texture->pitch;
        if (!pixels)
            memset(row, 0, width * texture_pixel_size(texture));
        else if (texture->layout.Format == DXGI_FORMAT_R16G16B16A16_FLOAT)
            fill_halves((UINT16 *)row, pixels + y * (size_t)size.width, width, &levels);
        else
            fill_bytes((UINT32 *)row, pixels + y * (size_t)size.width, width, &levels);
    }
    buffer->content = size;
}

/* With no free buffer the frame is lost. Returns whether it was not. */
static BOOL present(struct pool *pool, const UINT32 *pixels, struct size size)
{
    struct buffer *buffer = NULL;
    AcquireSRWLockExclusive(&pool->lock);
    for (struct buffer *each = pool->buffers; each < pool->buffers + MAX_BUFFERS && !buffer; each++)
        if (each->texture && !each->queued && !each->lent)
            buffer = each;
    struct handler *handler = buffer ? pool->handler : NULL;
    if (buffer) {
        fill_buffer(buffer, pixels, size);
        buffer->queued = ++pool->last_queued;
    }
    if (handler)
        IUnknown_AddRef((IUnknown *)handler);
    ReleaseSRWLockExclusive(&pool->lock);
    if (handler) {
        handler->methods->invoke(handler, pool, NULL);
        IUnknown_Release((IUnknown *)handler);
    }
    return buffer != NULL;
}

struct picture {
    HDC dc;
    HBITMAP bitmap;
    UINT32 *pixels;
    struct size size;
};

static void picture_free(struct picture *picture)
{
    DeleteDC(picture->dc);
    DeleteObject(picture->bitmap);
    *picture = (struct picture){0};
}

static BOOL picture_take(struct picture *picture, HWND window)
{
    struct size size = size_of(window);
    if (!IsWindowVisible(window) || IsIconic(window) || size.width <= 0 || size.height <= 0)
        return FALSE;
    if (memcmp(&size, &picture->size, sizeof size) != 0) {
        BITMAPINFO format = {.bmiHeader = {sizeof(BITMAPINFOHEADER), size.width, -size.height, 1, 32, BI_RGB}};
        picture_free(picture);
        picture->size = size;
        picture->dc = CreateCompatibleDC(NULL);
        picture->bitmap = CreateDIBSection(NULL, &format, DIB_RGB_COLORS, (void **)&picture->pixels, NULL, 0);
        SelectObject(picture->dc, picture->bitmap);
    }
    HDC surface = GetWindowDC(window);
    BOOL taken =
        surface && picture->bitmap && BitBlt(picture->dc, 0, 0, size.width, size.height, surface, 0, 0, SRCCOPY);
    ReleaseDC(window, surface);
    GdiFlush();
    return taken;
}

static BOOL pictures_equal(const struct picture *a, const struct picture *b)
{
    return memcmp(&a->size, &b->size, sizeof a->size) == 0 &&
           memcmp(a->pixels, b->pixels, (size_t)a->size.width * (size_t)a->size.height * 4) == 0;
}

static DWORD WINAPI compose(void *parameter)
{
    static const wchar_t captured_before[] = L"capture-stand-in.captured";
    struct run *run = parameter;
    struct picture pictures[2] = {{0}}, *now = &pictures[0], *before = &pictures[1];
    int owed = 1; /* frames that are sent without a change */
    if (!IsIconic(run->window) && !GetPropW(run->window, captured_before)) {
        SetPropW(run->window, captured_before, run->window);
        present(run->pool, NULL, size_of(run->window));
        WaitForSingleObject(run->stop, REFRESH_MS);
        owed = FRAMES_AFTER_EMPTY;
    }
    do {
        if (picture_take(now, run->window) && (owed || !pictures_equal(now, before))) {
            struct picture *spare = before;
            if (present(run->pool, now->pixels, now->size) && owed)
                owed--;
            before = now;
            now = spare;
        }
    } while (WaitForSingleObject(run->stop, REFRESH_MS) == WAIT_TIMEOUT);
    picture_free(now);
    picture_free(before);
    object_release(run);
    return 0;
}

/* Sessions */

static void destroy_run(void *self)
{
    struct run *run = self;
    CloseHandle(run->stop);
    object_release(run->pool);
}

static HRESULT WINAPI session_start(struct session *session)
{
    if (WaitForSingleObject(session->run->stop, 0) == WAIT_OBJECT_0)
        return CLOSED_ERROR;
    if (!session->started)
        CloseHandle(CreateThread(NULL, 0, compose, object_retain(session->run), 0, NULL));
    session->started = TRUE;
    return S_OK;
}

static HRESULT WINAPI session_close(void *self)
{
    SetEvent(((struct session *)object_of(self))->run->stop);
    return S_OK;
}

static void destroy_session(void *self)
{
    session_close(self);
    object_release(((struct session *)self)->run);
}

static HRESULT WINAPI session_put_cursor(void *self, BOOLEAN enabled)
{
    (void)self;
    if (enabled)
        object_abort("capturing the cursor is not implemented");
    return S_OK;
}

/* Pools */

static HRESULT WINAPI pool_create_session(struct pool *pool, struct item *item, struct session **result)
{
    static struct face_kind kind = {
        L"814e42a9-f70f-4ad7-939b-fddcc6eb880d", CLASS(L"GraphicsCaptureSession"), {[6] = METHOD(session_start)}};
    static struct face_kind second = {
        L"2c39ae40-7d2e-5044-804e-8b6799d4cf9e", CLASS(L"GraphicsCaptureSession"), {[7] = METHOD(session_put_cursor)}};
    static struct face_kind closable = {CLOSABLE_ID, CLASS(L"GraphicsCaptureSession"), {[6] = METHOD(session_close)}};
    static struct face_kind hidden = {L""};
    if (pool->closed || pool->has_session)
        return pool->closed ? CLOSED_ERROR : E_UNEXPECTED;
    struct run *run = OBJECT_NEW(struct run, destroy_run, &hidden);
    run->pool = object_retain(pool);
    run->window = item->window;
    run->stop = CreateEventW(NULL, TRUE, FALSE, NULL);
    pool->has_session = TRUE;
    *result = OBJECT_NEW(struct session, destroy_session, &kind, &second, &closable);
    (*result)->run = run;
    return S_OK;
}

static HRESULT WINAPI pool_next_frame(struct pool *pool, struct frame **frame)
{
    struct buffer *oldest = NULL;
    AcquireSRWLockExclusive(&pool->lock);
    for (struct buffer *each = pool->buffers; each < pool->buffers + MAX_BUFFERS; each++)
        if (each->queued && (!oldest || each->queued < oldest->queued))
            oldest = each;
    *frame = oldest ? frame_new(pool, oldest) : NULL;
    HRESULT result = pool->closed ? CLOSED_ERROR : S_OK;
    ReleaseSRWLockExclusive(&pool->lock);
    return result;
}

static struct handler *swap_handler(struct pool *pool, struct handler *handler)
{
    AcquireSRWLockExclusive(&pool->lock);
    struct handler *old = pool->handler;
    pool->handler = handler;
    ReleaseSRWLockExclusive(&pool->lock);
    return old;
}

static HRESULT WINAPI pool_add_handler(struct pool *pool, IUnknown *handler, INT64 *token)
{
    void *agile = NULL;
    if (FAILED(IUnknown_QueryInterface(handler, &IID_IAgileObject, &agile)))
        object_abort("marshalling a handler that is not agile is not implemented");
    IUnknown_AddRef(handler);
    IUnknown_Release((IUnknown *)agile);
    if (swap_handler(pool, (struct handler *)handler))
        object_abort("a second FrameArrived handler is not implemented");
    *token = 1;
    return S_OK;
}

static HRESULT WINAPI pool_remove_handler(struct pool *pool, INT64 token)
{
    IUnknown *handler = token == 1 ? (IUnknown *)swap_handler(pool, NULL) : NULL;
    if (handler)
        IUnknown_Release(handler);
    return S_OK;
}

static void replace_buffers(struct pool *pool, INT32 format, INT32 count, struct size size)
{
    D3D11_TEXTURE2D_DESC layout = {(UINT)size.width,
                                   (UINT)size.height,
                                   1,
                                   1,
                                   (DXGI_FORMAT)format,
                                   {1, 0},
                                   .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET,
                                   .MiscFlags = D3D11_RESOURCE_MISC_SHARED};
    AcquireSRWLockExclusive(&pool->lock);
    for (INT32 i = 0; i < MAX_BUFFERS; i++) {
        if (pool->buffers[i].texture)
            object_release(pool->buffers[i].texture);
        pool->buffers[i] = (struct buffer){i < count ? texture_new(&layout) : NULL};
    }
    pool->closed = count == 0;
    ReleaseSRWLockExclusive(&pool->lock);
}

static HRESULT WINAPI pool_recreate(struct pool *pool, void *device, INT32 format, INT32 count, struct size size)
{
    if (!device_can_capture(device) || !texture_has_format((DXGI_FORMAT)format) || count < 1 || count > MAX_BUFFERS ||
        size.width <= 0 || size.height <= 0)
        return E_INVALIDARG;
    if (pool->closed)
        return CLOSED_ERROR;
    replace_buffers(pool, format, count, size);
    return S_OK;
}

static HRESULT WINAPI pool_close(void *self)
{
    replace_buffers(object_of(self), DXGI_FORMAT_UNKNOWN, 0, (struct size){0});
    return pool_remove_handler(object_of(self), 1);
}

static void destroy_pool(void *self)
{
    pool_close(self);
}

static HRESULT WINAPI create_pool(void *self, void *device, INT32 format, INT32 count, struct size size,
                                  struct pool **pool)
{
    static struct face_kind kind = {L"24eb6d22-1975-422e-82e7-780dbd8ddf24",
                                    CLASS(L"Direct3D11CaptureFramePool"),
                                    {[6] = METHOD(pool_recreate),
                                     METHOD(pool_next_frame),
                                     METHOD(pool_add_handler),
                                     METHOD(pool_remove_handler),
                                     METHOD(pool_create_session)}};
    static struct face_kind closable = {CLOSABLE_ID, CLASS(L"Direct3D11CaptureFramePool"), {[6] = METHOD(pool_close)}};
    (void)self;
    *pool = OBJECT_NEW(struct pool, destroy_pool, &kind, &closable);
    HRESULT result = pool_recreate(*pool, device, format, count, size);
    if (FAILED(result)) {
        object_release(*pool);
        *pool = NULL;
    }
    return result;
}

/* Items and factories */

static HRESULT WINAPI item_get_size(struct item *item, struct size *size)
{
    *size = size_of(item->window);
    return S_OK;
}

/* Windows takes, in general, only such windows (microsoft/Windows.UI.Composition-Win32-Samples#133). */
static BOOL is_in_alt_tab(HWND window)
{
    LONG extended = GetWindowLongW(window, GWL_EXSTYLE);
    wchar_t name[16] = L"";
    GetClassNameW(window, name, COUNT_OF(name));
    BOOL is_left_out = (extended & (WS_EX_TOOLWINDOW | WS_EX_NOACTIVATE)) || wcscmp(name, L"#32768") == 0;
    return GetAncestor(window, GA_ROOT) == window && (!is_left_out || (extended & WS_EX_APPWINDOW));
}

static HRESULT WINAPI create_item(void *self, HWND window, const IID *iid, void **result)
{
    static struct face_kind kind = {
        L"79c3f95b-31f7-4ec2-a464-632ef5d30760", CLASS(L"GraphicsCaptureItem"), {[7] = METHOD(item_get_size)}};
    (void)self;
    *result = NULL;
    if (!IsWindow(window) || !is_in_alt_tab(window))
        return E_INVALIDARG;
    struct item *item = OBJECT_NEW(struct item, NULL, &kind);
    item->window = window;
    HRESULT status = object_query(item, iid, result);
    object_release(item);
    return status;
}

static HRESULT WINAPI is_supported(void *self, BOOLEAN *supported)
{
    (void)self;
    *supported = TRUE;
    return S_OK;
}

HRESULT WINAPI DllGetActivationFactory(HSTRING name, void **factory)
{
    static struct face_kind activation = {L"00000035-0000-0000-c000-000000000046", L"IActivationFactory"};
    static struct {
        const wchar_t *name;
        struct face_kind statics;
    } classes[] = {
        {CLASS(L"GraphicsCaptureItem"), {L"3628e81b-3cac-4c60-b7f4-23ce0e0c3356", NULL, {[3] = METHOD(create_item)}}},
        {CLASS(L"GraphicsCaptureSession"),
         {L"2224a540-5974-49aa-b232-0882536f4cb5", L"", {[6] = METHOD(is_supported)}}},
        {CLASS(L"Direct3D11CaptureFramePool"),
         {L"589b103f-6bbc-5df5-a991-02e28b3b66d5", L"", {[6] = METHOD(create_pool)}}},
    };
    *factory = NULL;
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (wcscmp(WindowsGetStringRawBuffer(name, NULL), classes[i].name) == 0)
            *factory = OBJECT_NEW(struct object, NULL, &activation, &classes[i].statics);
    return *factory ? S_OK : CLASS_E_CLASSNOTAVAILABLE;
}
