#include "service/desktop/injector.h"

#include "common/win/wide.h"
#include "service/desktop/presence.h"
#include "service/desktop/system.h"

enum {
    FULL_PRESSURE = 1024,
    CONTACT_RADIUS = 2,
    NOT_READY_TRIES = 20
};

bool injector_open(struct injector *injector, struct error *error)
{
    const char *what = injector->pen ? "This system cannot inject pen input" : "This system cannot inject touch input";
    const struct pointer_calls *calls = system_pointer_calls();
    if (calls)
        injector->device =
            calls->create(injector->pen ? PT_PEN : PT_TOUCH, (ULONG)injector->contacts, POINTER_FEEDBACK_DEFAULT);
    if (injector->device)
        return true;
    wide_fail(error, ERR_INJECTION_UNSUPPORTED, calls ? GetLastError() : ERROR_PROC_NOT_FOUND, what);
    return error_hint(error, "Use click or drag instead.");
}

POINTER_TYPE_INFO injector_describe(const struct injector *injector, const struct gesture_frame *frame, int contact,
                                    POINT origin)
{
    static const POINTER_FLAGS flags[] = {
        [GESTURE_DOWN] = POINTER_FLAG_DOWN | POINTER_FLAG_INRANGE | POINTER_FLAG_INCONTACT,
        [GESTURE_UPDATE] = POINTER_FLAG_UPDATE | POINTER_FLAG_INRANGE | POINTER_FLAG_INCONTACT,
        [GESTURE_UP] = POINTER_FLAG_UP,
    };
    const struct pen_state *pen = injector->pen;
    /* Unlike every other screen coordinate, these count from the corner of the virtual desktop. */
    POINT at = {frame->at[contact].x - origin.x, frame->at[contact].y - origin.y};
    POINTER_INFO pointer = {.pointerType = pen ? PT_PEN : PT_TOUCH,
                            .pointerId = (UINT32)contact,
                            .pointerFlags = flags[frame->phase],
                            .ptPixelLocation = at};
    POINTER_TYPE_INFO info = {.type = pointer.pointerType};
    if (pen)
        info.penInfo = (POINTER_PEN_INFO){
            .pointerInfo = pointer,
            .penFlags = pen->eraser ? PEN_FLAG_INVERTED | PEN_FLAG_ERASER : PEN_FLAG_NONE,
            .penMask = PEN_MASK_PRESSURE | PEN_MASK_TILT_X | PEN_MASK_TILT_Y,
            .pressure = frame->phase == GESTURE_UP ? 0 : (UINT32)(pen->pressure * FULL_PRESSURE + 0.5),
            .tiltX = pen->tilt_x,
            .tiltY = pen->tilt_y,
        };
    else
        info.touchInfo = (POINTER_TOUCH_INFO){
            .pointerInfo = pointer,
            .touchMask = TOUCH_MASK_CONTACTAREA,
            .rcContact = {at.x - CONTACT_RADIUS, at.y - CONTACT_RADIUS, at.x + CONTACT_RADIUS, at.y + CONTACT_RADIUS},
        };
    return info;
}

/* ERROR_NOT_READY: the frame came too soon after the last, and is to be sent again. */
static bool inject_when_ready(const struct injector *injector, const POINTER_TYPE_INFO *contacts)
{
    for (int tries = 1; !system_pointer_calls()->inject(injector->device, contacts, (UINT32)injector->contacts);
         tries++) {
        if (GetLastError() != ERROR_NOT_READY || tries == NOT_READY_TRIES)
            return false;
        Sleep(1);
    }
    return true;
}

static bool inject(const struct injector *injector, const struct gesture_frame *frame, POINTER_FLAGS extra)
{
    POINT origin = {GetSystemMetrics(SM_XVIRTUALSCREEN), GetSystemMetrics(SM_YVIRTUALSCREEN)};
    POINTER_TYPE_INFO contacts[GESTURE_MAX_FINGERS];
    for (int i = 0; i < injector->contacts; i++) {
        contacts[i] = injector_describe(injector, frame, i, origin);
        (injector->pen ? &contacts[i].penInfo.pointerInfo : &contacts[i].touchInfo.pointerInfo)->pointerFlags |= extra;
    }
    presence_begin_own_input(OWN_INPUT_OF_POINTER);
    bool injected = inject_when_ready(injector, contacts);
    DWORD reason = GetLastError();
    presence_end_own_input(OWN_INPUT_OF_POINTER);
    SetLastError(reason);
    return injected;
}

bool injector_send(const struct injector *injector, const struct gesture_frame *frame, struct error *error)
{
    if (!presence_check(error))
        return false;
    if (inject(injector, frame, POINTER_FLAG_NONE))
        return true;
    return wide_fail(error, ERR_INJECTION_UNSUPPORTED, GetLastError(), "Windows refused the pointer input");
}

void injector_cancel(const struct injector *injector, const struct gesture_frame *last)
{
    struct gesture_frame up = *last;
    up.phase = GESTURE_UP;
    if (last->phase != GESTURE_UP)
        inject(injector, &up, POINTER_FLAG_CANCELED);
}

void injector_close(struct injector *injector)
{
    if (injector->device)
        system_pointer_calls()->destroy(injector->device);
    injector->device = NULL;
}
