/* Just enough of Direct3D 11 to copy a texture and read it back, in system memory. */
#include "tests/platform/capture/object.h"

#include <d3d10.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define SLOT(interface, name) [offsetof(interface##Vtbl, name) / sizeof(method)]
#define DEVICE_CHILD_ID L"1841e5c8-16b0-489b-bcc8-44cfb0d5deae"

enum {
    PITCH_ALIGNMENT = 256,
    UNDEFINED_BYTE = 0xcd
};

struct device {
    struct object object;
    UINT flags;
    BOOL protected;
};

/* The WinRT face of a device or a texture. */
struct wrapper {
    struct object object;
    void *inner;
};

static void destroy_texture(void *self)
{
    free(((struct texture *)self)->bytes);
}

static void WINAPI texture_get_layout(struct texture *texture, D3D11_TEXTURE2D_DESC *layout)
{
    *layout = texture->layout;
}

BOOL texture_has_format(DXGI_FORMAT format)
{
    return format == DXGI_FORMAT_B8G8R8A8_UNORM || format == DXGI_FORMAT_R16G16B16A16_FLOAT;
}

UINT texture_pixel_size(const struct texture *texture)
{
    return texture->layout.Format == DXGI_FORMAT_R16G16B16A16_FLOAT ? 8 : 4;
}

struct texture *texture_new(const D3D11_TEXTURE2D_DESC *layout)
{
    static struct face_kind kind = {
        L"6f15aaf2-d208-4e89-9ab4-489535d34f9c dc8e63f3-d12b-4952-b47b-5e45026a862d " DEVICE_CHILD_ID,
        .methods = {SLOT(ID3D11Texture2D, GetDesc) = METHOD(texture_get_layout)}};
    struct texture *texture = OBJECT_NEW(struct texture, destroy_texture, &kind);
    texture->layout = *layout;
    /* Always wider than the row. */
    texture->pitch = (layout->Width * texture_pixel_size(texture) / PITCH_ALIGNMENT + 1) * PITCH_ALIGNMENT;
    return texture;
}

static size_t texture_size(const struct texture *texture)
{
    return (size_t)texture->pitch * texture->layout.Height;
}

BYTE *texture_bytes(struct texture *texture)
{
    if (!texture->bytes) {
        texture->bytes = memory_resize(NULL, texture_size(texture), 1);
        memset(texture->bytes, UNDEFINED_BYTE, texture_size(texture));
    }
    return texture->bytes;
}

static void WINAPI context_copy(void *self, struct texture *to, struct texture *from)
{
    (void)self;
    if (to == from || to->mapped || to->layout.Width != from->layout.Width ||
        to->layout.Height != from->layout.Height || to->layout.Format != from->layout.Format)
        object_abort("CopyResource needs two different, unmapped textures of one size and format");
    memcpy(texture_bytes(to), texture_bytes(from), texture_size(from));
}

static HRESULT WINAPI context_map(void *self, struct texture *texture, UINT index, D3D11_MAP type, UINT flags,
                                  D3D11_MAPPED_SUBRESOURCE *mapped)
{
    (void)self;
    (void)flags;
    if (index || type != D3D11_MAP_READ || texture->mapped || !(texture->layout.CPUAccessFlags & D3D11_CPU_ACCESS_READ))
        return E_INVALIDARG;
    texture->mapped = TRUE;
    *mapped =
        (D3D11_MAPPED_SUBRESOURCE){texture_bytes(texture), texture->pitch, texture->pitch * texture->layout.Height};
    return S_OK;
}

static void WINAPI context_unmap(void *self, struct texture *texture, UINT index)
{
    (void)self;
    (void)index;
    texture->mapped = FALSE;
}

static void WINAPI device_get_context(void *self, void **context)
{
    static struct face_kind kind = {L"c0bfa96c-e089-44fb-8eaf-26f8796190da " DEVICE_CHILD_ID,
                                    .methods = {
                                        SLOT(ID3D11DeviceContext, CopyResource) = METHOD(context_copy),
                                        SLOT(ID3D11DeviceContext, Map) = METHOD(context_map),
                                        SLOT(ID3D11DeviceContext, Unmap) = METHOD(context_unmap),
                                    }};
    (void)self;
    *context = OBJECT_NEW(struct object, NULL, &kind);
}

static HRESULT WINAPI device_create_texture(void *self, const D3D11_TEXTURE2D_DESC *layout, const void *content,
                                            struct texture **texture)
{
    (void)self;
    BOOL staging = layout->Usage == D3D11_USAGE_STAGING;
    if (content || !texture_has_format(layout->Format))
        object_abort("only empty BGRA and half-float textures are implemented");
    if (!layout->Width || !layout->Height || layout->Width > D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION ||
        layout->Height > D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION || layout->ArraySize != 1 ||
        layout->SampleDesc.Count != 1 ||
        (staging ? layout->BindFlags || layout->MiscFlags : layout->CPUAccessFlags & D3D11_CPU_ACCESS_READ))
        return E_INVALIDARG;
    *texture = texture_new(layout);
    return S_OK;
}

static HRESULT WINAPI succeed(void *self)
{
    (void)self;
    return S_OK;
}

static BOOL WINAPI device_set_protected(void *self, BOOL protect)
{
    struct device *device = object_of(self);
    BOOL before = device->protected;
    device->protected = protect;
    return before;
}

HRESULT WINAPI D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE driver, HMODULE software, UINT flags,
                                 const D3D_FEATURE_LEVEL *levels, UINT level_count, UINT version, ID3D11Device **result,
                                 D3D_FEATURE_LEVEL *level, ID3D11DeviceContext **context)
{
    static struct face_kind kind = {L"db6f6ddb-ac77-4e88-8253-819df9bbf140",
                                    .methods = {
                                        SLOT(ID3D11Device, CreateTexture2D) = METHOD(device_create_texture),
                                        SLOT(ID3D11Device, GetDeviceRemovedReason) = METHOD(succeed),
                                        SLOT(ID3D11Device, GetImmediateContext) = METHOD(device_get_context),
                                    }};
    static struct face_kind dxgi = {L"54ec77fa-1377-44e6-8c32-88fd5f44c84c"};
    static struct face_kind threading = {
        L"9b7e4e00-342c-4106-a19f-4f2704f689f0",
        .methods = {SLOT(ID3D10Multithread, SetMultithreadProtected) = METHOD(device_set_protected)}};
    if (adapter || software || driver == D3D_DRIVER_TYPE_UNKNOWN || version != D3D11_SDK_VERSION)
        return E_INVALIDARG;
    display_install();
    struct device *device = OBJECT_NEW(struct device, NULL, &kind, &dxgi, &threading);
    device->flags = flags;
    *result = (ID3D11Device *)device;
    if (level)
        *level = level_count ? levels[0] : D3D_FEATURE_LEVEL_11_0;
    if (context)
        device_get_context(device, (void **)context);
    return S_OK;
}

static void destroy_wrapper(void *self)
{
    object_release(((struct wrapper *)self)->inner);
}

static HRESULT WINAPI wrapper_get_interface(void *self, const IID *iid, void **result)
{
    return object_query(((struct wrapper *)object_of(self))->inner, iid, result);
}

static void *wrap(struct face_kind *kind, void *inner)
{
    static struct face_kind access = {L"a9b3d012-3df2-4ee3-b8d1-8695f457d3c1",
                                      .methods = {[3] = METHOD(wrapper_get_interface)}};
    static struct face_kind closable = {CLOSABLE_ID, L"Windows.Foundation.IClosable", {[6] = METHOD(succeed)}};
    struct wrapper *wrapper = OBJECT_NEW(struct wrapper, destroy_wrapper, kind, &access, &closable);
    wrapper->inner = object_retain(inner);
    return wrapper;
}

void *surface_new(struct texture *texture)
{
    static struct face_kind kind = {L"0bf4a146-13c1-4694-bee3-7abf15eaf586",
                                    L"Windows.Graphics.DirectX.Direct3D11.IDirect3DSurface"};
    return wrap(&kind, texture);
}

static struct face_kind projected_device = {L"a37624ab-8d5f-4650-9d3e-9eae3d9bc670",
                                            L"Windows.Graphics.DirectX.Direct3D11.IDirect3DDevice"};

HRESULT WINAPI CreateDirect3D11DeviceFromDXGIDevice(IDXGIDevice *device, IInspectable **result)
{
    *result = wrap(&projected_device, device);
    return S_OK;
}

BOOL device_can_capture(void *projected)
{
    if (!projected || ((struct face *)projected)->kind != &projected_device)
        return FALSE;
    const struct device *device = ((struct wrapper *)projected)->inner;
    return (device->flags & D3D11_CREATE_DEVICE_BGRA_SUPPORT) != 0;
}
