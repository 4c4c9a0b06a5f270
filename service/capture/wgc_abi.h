/*
 * The parts of Windows.Graphics.Capture that are called, as C sees them. The SDK's interop headers are C++ only, and
 * mingw-w64 lacks the rest. A table ends at the last method in use; `skipped` stands for those before it.
 */
#pragma once

#include <windows.h>

#include <inspectable.h>

enum {
    WGC_FORMAT_RGBA16_FLOAT = 10,
    WGC_FORMAT_BGRA8 = 87
};

struct wgc_size {
    INT32 width, height;
};

#define WGC_UNKNOWN void *unknown[3]
#define WGC_INSPECTABLE void *inspectable[6]
#define WGC_METHOD(name) HRESULT(STDMETHODCALLTYPE *name)

/* Each type is an object's first member, so a call reads (*object)->Method(object, ...). */

typedef const struct {
    WGC_INSPECTABLE;
    WGC_METHOD(Close)(void *self);
} *wgc_closable;

typedef const struct {
    WGC_INSPECTABLE;
    void *skipped;
    WGC_METHOD(get_Size)(void *self, struct wgc_size *size);
} *wgc_item;

typedef const struct {
    WGC_UNKNOWN;
    WGC_METHOD(CreateForWindow)(void *self, HWND window, const IID *iid, wgc_item **item);
} *wgc_item_interop;

typedef const struct {
    WGC_INSPECTABLE;
    WGC_METHOD(get_Surface)(void *self, IInspectable **surface);
    void *skipped;
    WGC_METHOD(get_ContentSize)(void *self, struct wgc_size *size);
} *wgc_frame;

typedef const struct {
    WGC_UNKNOWN;
    WGC_METHOD(GetInterface)(void *self, const IID *iid, void **object);
} *wgc_surface_access;

typedef const struct {
    WGC_INSPECTABLE;
    WGC_METHOD(StartCapture)(void *self);
} *wgc_session;

/* IGraphicsCaptureSession2 (IsCursorCaptureEnabled) and IGraphicsCaptureSession3 (IsBorderRequired) */
typedef const struct {
    WGC_INSPECTABLE;
    void *skipped;
    WGC_METHOD(put)(void *self, BOOLEAN value);
} *wgc_session_switch;

typedef const struct {
    WGC_INSPECTABLE;
    WGC_METHOD(IsSupported)(void *self, BOOLEAN *supported);
} *wgc_session_statics;

typedef const struct {
    WGC_INSPECTABLE;
    void *skipped;
    WGC_METHOD(TryGetNextFrame)(void *self, wgc_frame **frame);
    WGC_METHOD(add_FrameArrived)(void *self, void *handler, INT64 *token);
    WGC_METHOD(remove_FrameArrived)(void *self, INT64 token);
    WGC_METHOD(CreateCaptureSession)(void *self, wgc_item *item, wgc_session **session);
} *wgc_pool;

typedef const struct {
    WGC_INSPECTABLE;
    WGC_METHOD(CreateFreeThreaded)
    (void *self, IInspectable *device, INT32 format, INT32 buffers, struct wgc_size size, wgc_pool **pool);
} *wgc_pool_statics;

/* TypedEventHandler<Direct3D11CaptureFramePool, Object>, which the caller implements. */
struct wgc_handler_methods {
    WGC_METHOD(QueryInterface)(void *self, const IID *iid, void **object);
    ULONG(STDMETHODCALLTYPE *AddRef)(void *self);
    ULONG(STDMETHODCALLTYPE *Release)(void *self);
    WGC_METHOD(Invoke)(void *self, wgc_pool *sender, IInspectable *arguments);
};

static const IID wgc_closable_id = {0x30d5a829, 0x7fa4, 0x4026, {0x83, 0xbb, 0xd7, 0x5b, 0xae, 0x4e, 0xa9, 0x9e}};
static const IID wgc_device_id = {0xa37624ab, 0x8d5f, 0x4650, {0x9d, 0x3e, 0x9e, 0xae, 0x3d, 0x9b, 0xc6, 0x70}};
static const IID wgc_item_id = {0x79c3f95b, 0x31f7, 0x4ec2, {0xa4, 0x64, 0x63, 0x2e, 0xf5, 0xd3, 0x07, 0x60}};
static const IID wgc_item_interop_id = {0x3628e81b, 0x3cac, 0x4c60, {0xb7, 0xf4, 0x23, 0xce, 0x0e, 0x0c, 0x33, 0x56}};
static const IID wgc_surface_access_id = {0xa9b3d012, 0x3df2, 0x4ee3, {0xb8, 0xd1, 0x86, 0x95, 0xf4, 0x57, 0xd3, 0xc1}};
static const IID wgc_cursor_switch_id = {0x2c39ae40, 0x7d2e, 0x5044, {0x80, 0x4e, 0x8b, 0x67, 0x99, 0xd4, 0xcf, 0x9e}};
static const IID wgc_border_switch_id = {0xf2cdd966, 0x22ae, 0x5ea1, {0x95, 0x96, 0x3a, 0x28, 0x93, 0x44, 0xc3, 0xbe}};
static const IID wgc_session_statics_id = {
    0x2224a540, 0x5974, 0x49aa, {0xb2, 0x32, 0x08, 0x82, 0x53, 0x6f, 0x4c, 0xb5}};
static const IID wgc_pool_statics_id = {0x589b103f, 0x6bbc, 0x5df5, {0xa9, 0x91, 0x02, 0xe2, 0x8b, 0x3b, 0x66, 0xd5}};
static const IID wgc_handler_id = {0x51a947f7, 0x79cf, 0x5a3e, {0xa3, 0xa5, 0x12, 0x89, 0xcf, 0xa6, 0xdf, 0xe8}};
