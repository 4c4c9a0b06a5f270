#include "service/acting/side_call.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/acting/dialogs.h"
#include "service/finding/reader.h"

#include <objbase.h>
#include <stdlib.h>

enum {
    MODAL_PATIENCE_MS = 300,
    MODAL_POLL_MS = 25
};

/* A provider call on a thread of its own. Whichever side finishes last frees it. */
struct side_call {
    volatile LONG references;
    HANDLE returned;
    struct reader *reader;
    struct element *element;
    struct action_request request;
    char *text;
    enum delivery delivery;
    struct error error;
};

static void release_side_call(struct side_call *side)
{
    if (InterlockedDecrement(&side->references) == 0) {
        element_free(side->element);
        InterlockedDecrement(&side->reader->borrowers);
        CloseHandle(side->returned);
        free(side->text);
        free(side);
    }
}

static void CALLBACK run_side_call(PTP_CALLBACK_INSTANCE instance, void *context)
{
    struct side_call *side = context;
    CallbackMayRunLong(instance);
    HRESULT apartment = CoInitializeEx(NULL, COINIT_MULTITHREADED);
    side->delivery = element_act(side->element, &side->request, &side->error);
    SetEvent(side->returned);
    release_side_call(side);
    if (SUCCEEDED(apartment))
        CoUninitialize();
}

static bool dialog_has_opened(const struct call *call, const struct element *element)
{
    HWND opened = dialogs_opened(call);
    /* A classic menu runs a modal loop too. Any other popup is only part of a slow action. */
    return opened && (!window_is_transient(opened) || element->toolkit == TOOLKIT_CLASSIC);
}

enum delivery side_call_act(struct call *call, struct element *element, const struct action_request *request)
{
    /* Only a broker can replace a worker that is stuck behind a dialog. */
    if (!call->watches_windows)
        return element_act(element, request, &call->error);
    struct side_call *side = memory_new(1, sizeof *side);
    *side = (struct side_call){.references = 2,
                               .returned = CreateEventW(NULL, TRUE, FALSE, NULL),
                               .reader = call->reader,
                               .element = element_copy(element, element->provider),
                               .request = *request,
                               .text = text_copy(request->text)};
    side->request.text = side->text;
    InterlockedIncrement(&call->reader->borrowers);
    if (!side->returned || !TrySubmitThreadpoolCallback(run_side_call, side, NULL)) {
        side->references = 1;
        release_side_call(side);
        error_set(&call->error, ERR_INTERNAL, "The worker cannot start a thread.");
        return DELIVERY_REFUSED;
    }
    DWORD wait = MODAL_PATIENCE_MS;
    for (; !call->retire && WaitForSingleObject(side->returned, wait) == WAIT_TIMEOUT; wait = MODAL_POLL_MS)
        call->retire = dialog_has_opened(call, element);
    enum delivery delivery = call->retire ? DELIVERY_DONE : side->delivery;
    if (delivery != DELIVERY_DONE)
        call->error = side->error;
    release_side_call(side);
    return delivery;
}
