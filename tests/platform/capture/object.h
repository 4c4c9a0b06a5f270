/* COM objects for the capture stand-in: each has a list of interfaces, and each interface a table of its own. */
#pragma once

#include "common/base/memory.h"

#include <windows.h>

#include <d3d11.h>
#include <inspectable.h>

enum {
    MAX_FACES = 5,
    MAX_METHODS = 150
};

#define CLOSED_ERROR ((HRESULT)0x80000013) /* RO_E_CLOSED */

typedef void (*method)(void);
#define METHOD(function) (method)(function)

struct face_kind {
    const wchar_t *ids;          /* every IID that it answers to */
    const wchar_t *class_name;   /* for an IInspectable, whose own methods start at slot 6 */
    method methods[MAX_METHODS]; /* by slot; the common ones and the missing ones are filled in */
    INIT_ONCE filled;
};

struct face {
    const method *methods;
    struct object *object;
    const struct face_kind *kind;
};

/* The first member of every object, whose address is therefore that of its first interface. */
struct object {
    struct face faces[MAX_FACES];
    volatile LONG references;
    void (*destroy)(void *self);
};

/* `kinds` ends with NULL. */
void *object_new(size_t size, void (*destroy)(void *self), struct face_kind *const *kinds);
#define OBJECT_NEW(type, destroy, ...) object_new(sizeof(type), destroy, (struct face_kind *const[]){__VA_ARGS__, NULL})

/* These take any interface of the object. */
void *object_of(void *face);
void *object_retain(void *face);
ULONG WINAPI object_release(void *face);
HRESULT WINAPI object_query(void *face, const IID *iid, void **result);

/* For a misuse that Windows would answer with undefined behaviour. */
void object_abort(const char *complaint);

#define CLOSABLE_ID L"30d5a829-7fa4-4026-83bb-d75bae4ea99e"

/* direct3d.c */

struct texture {
    struct object object;
    D3D11_TEXTURE2D_DESC layout;
    UINT pitch;
    BYTE *bytes;
    BOOL mapped;
};

BOOL texture_has_format(DXGI_FORMAT format);
struct texture *texture_new(const D3D11_TEXTURE2D_DESC *layout);
UINT texture_pixel_size(const struct texture *texture);

/* Allocated on first use, as making a texture costs the processor little on Windows. Undefined content is grey. */
BYTE *texture_bytes(struct texture *texture);

/* An IDirect3DSurface. */
void *surface_new(struct texture *texture);

/* True for an IDirect3DDevice over a device with BGRA support. */
BOOL device_can_capture(void *projected);

/* display.c */

/* What the compositor makes of each level of an ordinary window's colour, in either format. */
struct levels {
    BOOL is_hdr;
    UINT16 half[256];
    BYTE clipped[256];
};

void display_levels(struct levels *levels);
void display_install(void);
