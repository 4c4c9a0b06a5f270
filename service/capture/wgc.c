#include "service/capture/wgc.h"

#include "common/base/memory.h"
#include "common/win/wide.h"
#include "service/capture/com.h"
#include "service/capture/hdr.h"
#include "service/capture/wgc_abi.h"
#include "service/desktop/monitors.h"
#include "service/desktop/system.h"

#include <d3d10.h>
#include <objbase.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    POOL_BUFFERS = 3 /* one being read, one in the mailbox, and one for the compositor */
};

/*
 * A full pool drops new frames, and the change that it dropped may be the window's last. So each frame is taken as it
 * arrives, and only the newest is kept. Counted, because a callback can outlive its removal.
 */
struct mailbox {
    const struct wgc_handler_methods *methods;
    volatile LONG references;
    void *volatile frame;
    HANDLE arrived;
};

struct device {
    ID3D11Device *direct3d;
    ID3D11DeviceContext *context;
    IInspectable *projected;
};

struct wgc {
    HWND window;
    HMONITOR monitor;
    struct hdr_table *hdr; /* NULL on an ordinary monitor */
    struct device device;
    struct mailbox *mailbox;
    wgc_item *item;
    wgc_pool *pool;
    wgc_session *session;
    INT64 subscription;
    bool subscribed;
    ID3D11Texture2D *staging;
};

/* Releasing alone leaves a frame out of its pool, and a session running, until the last reference goes. */
static void close_and_release(void *object)
{
    wgc_closable *closable = NULL;
    if (object && SUCCEEDED(com_query(object, &wgc_closable_id, &closable)))
        (*closable)->Close(closable);
    com_release(closable);
    com_release(object);
}

static ULONG STDMETHODCALLTYPE mailbox_add_reference(void *self)
{
    return (ULONG)InterlockedIncrement(&((struct mailbox *)self)->references);
}

static ULONG STDMETHODCALLTYPE mailbox_release(void *self)
{
    struct mailbox *mailbox = self;
    LONG left = InterlockedDecrement(&mailbox->references);
    if (!left) {
        close_and_release(mailbox->frame);
        CloseHandle(mailbox->arrived);
        free(mailbox);
    }
    return (ULONG)left;
}

static HRESULT STDMETHODCALLTYPE mailbox_query(void *self, const IID *iid, void **object)
{
    bool known =
        IsEqualIID(iid, &IID_IUnknown) || IsEqualIID(iid, &IID_IAgileObject) || IsEqualIID(iid, &wgc_handler_id);
    *object = known ? self : NULL;
    if (known)
        mailbox_add_reference(self);
    return known ? S_OK : E_NOINTERFACE;
}

static HRESULT STDMETHODCALLTYPE mailbox_deliver(void *self, wgc_pool *pool, IInspectable *arguments)
{
    (void)arguments;
    struct mailbox *mailbox = self;
    for (wgc_frame *frame = NULL; SUCCEEDED((*pool)->TryGetNextFrame(pool, &frame)) && frame; frame = NULL)
        close_and_release(InterlockedExchangePointer(&mailbox->frame, (void *)frame));
    SetEvent(mailbox->arrived);
    return S_OK;
}

static struct mailbox *mailbox_new(void)
{
    static const struct wgc_handler_methods methods = {.QueryInterface = mailbox_query,
                                                       .AddRef = mailbox_add_reference,
                                                       .Release = mailbox_release,
                                                       .Invoke = mailbox_deliver};
    struct mailbox *mailbox = memory_new(1, sizeof *mailbox);
    *mailbox =
        (struct mailbox){.methods = &methods, .references = 1, .arrived = CreateEventW(NULL, FALSE, FALSE, NULL)};
    return mailbox;
}

static HRESULT get_factory(const wchar_t *name, const IID *iid, void *factory)
{
    const struct runtime_calls *runtime = system_runtime_calls();
    HSTRING_HEADER header;
    HSTRING string;
    HRESULT result = runtime ? runtime->refer_to_string(name, (UINT32)wcslen(name), &header, &string) : E_NOTIMPL;
    return FAILED(result) ? result : runtime->get_factory(string, iid, (void **)factory);
}

static BOOL CALLBACK find_support(INIT_ONCE *once, void *supported, void **unused)
{
    (void)once;
    (void)unused;
    /* The warm device outlives the threads that use it, and so must its apartment. */
    CO_MTA_USAGE_COOKIE cookie;
    CoIncrementMTAUsage(&cookie);
    wgc_session_statics *statics = NULL;
    if (SUCCEEDED(get_factory(L"Windows.Graphics.Capture.GraphicsCaptureSession", &wgc_session_statics_id, &statics)))
        (*statics)->IsSupported(statics, supported);
    com_release(statics);
    return TRUE;
}

bool wgc_supported(void)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static BOOLEAN supported;
    InitOnceExecuteOnce(&once, find_support, &supported, NULL);
    return supported;
}

static void device_release(struct device *device)
{
    com_release(device->projected);
    com_release(device->context);
    com_release(device->direct3d);
    *device = (struct device){0};
}

static HRESULT device_create(struct device *device, D3D_DRIVER_TYPE driver)
{
    const struct direct3d_calls *calls = system_direct3d_calls();
    ID3D10Multithread *threading = NULL;
    IDXGIDevice *dxgi = NULL;
    IInspectable *wrapper = NULL;
    HRESULT result = calls ? calls->create_device(NULL, driver, NULL, D3D11_CREATE_DEVICE_BGRA_SUPPORT, NULL, 0,
                                                  D3D11_SDK_VERSION, &device->direct3d, NULL, &device->context)
                           : E_NOTIMPL;
    /* The immediate context is shared by concurrent captures and by the system's own capture thread. */
    if (SUCCEEDED(result))
        result = com_query(device->direct3d, &IID_ID3D10Multithread, &threading);
    if (SUCCEEDED(result)) {
        ID3D10Multithread_SetMultithreadProtected(threading, TRUE);
        result = com_query(device->direct3d, &IID_IDXGIDevice, &dxgi);
    }
    if (SUCCEEDED(result))
        result = calls->wrap_device(dxgi, &wrapper);
    if (SUCCEEDED(result))
        result = com_query(wrapper, &wgc_device_id, &device->projected);
    com_release(wrapper);
    com_release(dxgi);
    com_release(threading);
    if (FAILED(result))
        device_release(device);
    return result;
}

/* Making a device takes longer than a capture, so the process keeps one until a driver reset removes it. */
static HRESULT device_acquire(struct device *device)
{
    static SRWLOCK lock = SRWLOCK_INIT;
    static struct device warm;
    HRESULT result = S_OK;
    AcquireSRWLockExclusive(&lock);
    if (warm.direct3d && FAILED(ID3D11Device_GetDeviceRemovedReason(warm.direct3d)))
        device_release(&warm);
    if (!warm.direct3d && FAILED(device_create(&warm, D3D_DRIVER_TYPE_HARDWARE)))
        result = device_create(&warm, D3D_DRIVER_TYPE_WARP);
    if (SUCCEEDED(result)) {
        *device = warm;
        ID3D11Device_AddRef(device->direct3d);
        ID3D11DeviceContext_AddRef(device->context);
        IInspectable_AddRef(device->projected);
    }
    ReleaseSRWLockExclusive(&lock);
    return result;
}

/* Older builds have neither switch, and the system may keep the border regardless. */
static void switch_off(wgc_session *session, const IID *iid)
{
    wgc_session_switch *setting = NULL;
    if (SUCCEEDED(com_query(session, iid, &setting)))
        (*setting)->put(setting, FALSE);
    com_release(setting);
}

/* On an HDR monitor an 8-bit frame is washed out (Microsoft, "Screen capture"). */
static INT32 choose_format(struct wgc *wgc)
{
    wgc->monitor = MonitorFromWindow(wgc->window, MONITOR_DEFAULTTONEAREST);
    double white = monitor_hdr_white(wgc->monitor);
    if (white <= 0)
        return WGC_FORMAT_BGRA8;
    wgc->hdr = memory_new(1, sizeof *wgc->hdr);
    hdr_table_fill(wgc->hdr, white);
    return WGC_FORMAT_RGBA16_FLOAT;
}

static HRESULT start_session(struct wgc *wgc, struct wgc_size size)
{
    wgc_pool_statics *statics = NULL;
    INT32 format = choose_format(wgc);
    wgc->mailbox = mailbox_new();
    HRESULT result =
        get_factory(L"Windows.Graphics.Capture.Direct3D11CaptureFramePool", &wgc_pool_statics_id, &statics);
    if (SUCCEEDED(result))
        result = (*statics)->CreateFreeThreaded(statics, wgc->device.projected, format, POOL_BUFFERS, size, &wgc->pool);
    com_release(statics);
    if (SUCCEEDED(result))
        result = (*wgc->pool)->add_FrameArrived(wgc->pool, wgc->mailbox, &wgc->subscription);
    wgc->subscribed = SUCCEEDED(result);
    if (SUCCEEDED(result))
        result = (*wgc->pool)->CreateCaptureSession(wgc->pool, wgc->item, &wgc->session);
    if (FAILED(result))
        return result;
    switch_off(wgc->session, &wgc_cursor_switch_id);
    switch_off(wgc->session, &wgc_border_switch_id);
    return (*wgc->session)->StartCapture(wgc->session);
}

static void stop_session(struct wgc *wgc)
{
    if (wgc->subscribed)
        (*wgc->pool)->remove_FrameArrived(wgc->pool, wgc->subscription);
    com_release(wgc->mailbox);
    close_and_release(wgc->session);
    close_and_release(wgc->pool);
    com_release(wgc->staging);
    free(wgc->hdr);
    wgc->staging = NULL;
    wgc->hdr = NULL;
    wgc->subscribed = false;
    wgc->mailbox = NULL;
    wgc->session = NULL;
    wgc->pool = NULL;
}

static bool fail(HRESULT result, struct error *error)
{
    wide_fail(error, ERR_CAPTURE_UNAVAILABLE, (DWORD)result, "Windows.Graphics.Capture cannot capture the window");
    return error_hint(error, "--capture-screen copies what the screen shows there instead.");
}

struct wgc *wgc_open(HWND window, struct error *error)
{
    struct wgc *wgc = memory_new(1, sizeof *wgc);
    wgc->window = window;
    wgc_item_interop *interop = NULL;
    struct wgc_size size = {0};
    HRESULT result = device_acquire(&wgc->device);
    if (SUCCEEDED(result))
        result = get_factory(L"Windows.Graphics.Capture.GraphicsCaptureItem", &wgc_item_interop_id, &interop);
    if (SUCCEEDED(result))
        result = (*interop)->CreateForWindow(interop, window, &wgc_item_id, &wgc->item);
    com_release(interop);
    if (SUCCEEDED(result))
        result = (*wgc->item)->get_Size(wgc->item, &size);
    if (SUCCEEDED(result))
        result = start_session(wgc, size);
    if (SUCCEEDED(result))
        return wgc;
    fail(result, error);
    wgc_close(wgc);
    return NULL;
}

HANDLE wgc_event(const struct wgc *wgc)
{
    return wgc->mailbox->arrived;
}

static HRESULT get_texture(wgc_frame *frame, ID3D11Texture2D **texture)
{
    IInspectable *surface = NULL;
    wgc_surface_access *access = NULL;
    HRESULT result = (*frame)->get_Surface(frame, &surface);
    if (SUCCEEDED(result))
        result = com_query(surface, &wgc_surface_access_id, &access);
    if (SUCCEEDED(result))
        result = (*access)->GetInterface(access, &IID_ID3D11Texture2D, (void **)texture);
    com_release(access);
    com_release(surface);
    return result;
}

/* The textures of one session all have the same size and format. */
static HRESULT prepare_staging(struct wgc *wgc, D3D11_TEXTURE2D_DESC layout)
{
    if (wgc->staging)
        return S_OK;
    layout.Usage = D3D11_USAGE_STAGING;
    layout.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    layout.BindFlags = layout.MiscFlags = 0;
    return ID3D11Device_CreateTexture2D(wgc->device.direct3d, &layout, NULL, &wgc->staging);
}

/* The texture has the pool's size, and what lies outside the content is undefined. */
static HRESULT download(struct wgc *wgc, ID3D11Texture2D *texture, struct wgc_size content, struct image *image)
{
    ID3D11Resource *staging = (ID3D11Resource *)wgc->staging;
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11DeviceContext_CopyResource(wgc->device.context, staging, (ID3D11Resource *)texture);
    HRESULT result = ID3D11DeviceContext_Map(wgc->device.context, staging, 0, D3D11_MAP_READ, 0, &mapped);
    if (FAILED(result))
        return result;
    image_set_size(image, content.width, content.height);
    size_t width = (size_t)content.width;
    for (size_t y = 0; y < (size_t)content.height; y++) {
        const void *row = (const BYTE *)mapped.pData + y * mapped.RowPitch;
        if (wgc->hdr)
            hdr_convert(wgc->hdr, row, image->pixels + y * width, width);
        else
            memcpy(image->pixels + y * width, row, width * sizeof(uint32_t));
    }
    ID3D11DeviceContext_Unmap(wgc->device.context, staging, 0);
    return S_OK;
}

bool wgc_read(struct wgc *wgc, struct image *image, bool *fresh, struct error *error)
{
    *fresh = false;
    wgc_frame *frame = InterlockedExchangePointer(&wgc->mailbox->frame, NULL);
    /* A removed device sends no frames, which would otherwise pass for a window that stands still. */
    HRESULT result = ID3D11Device_GetDeviceRemovedReason(wgc->device.direct3d);
    ID3D11Texture2D *texture = NULL;
    D3D11_TEXTURE2D_DESC layout = {0};
    struct wgc_size content = {0};
    if (frame && SUCCEEDED(result))
        result = (*frame)->get_ContentSize(frame, &content);
    if (frame && SUCCEEDED(result))
        result = get_texture(frame, &texture);
    if (texture)
        ID3D11Texture2D_GetDesc(texture, &layout);

    bool has_content = texture && content.width > 0 && content.height > 0;
    bool outgrown = has_content && ((UINT)content.width > layout.Width || (UINT)content.height > layout.Height);
    bool has_moved = has_content && MonitorFromWindow(wgc->window, MONITOR_DEFAULTTONEAREST) != wgc->monitor;
    if (has_content && !outgrown && !has_moved) {
        result = prepare_staging(wgc, layout);
        if (SUCCEEDED(result))
            result = download(wgc, texture, content, image);
        *fresh = SUCCEEDED(result);
    }
    com_release(texture);
    close_and_release(frame);
    /* Recreate() would discard this clipped frame without promising another. A new session always sends one. */
    if (outgrown || has_moved) {
        stop_session(wgc);
        result = start_session(wgc, content);
    }
    if (SUCCEEDED(result))
        return true;
    return fail(result, error);
}

void wgc_close(struct wgc *wgc)
{
    if (!wgc)
        return;
    stop_session(wgc);
    com_release(wgc->item);
    device_release(&wgc->device);
    free(wgc);
}
