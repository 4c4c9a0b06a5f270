#include "service/finding/reader.h"

#include "common/base/text.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "service/desktop/input.h"
#include "service/elements/select/sightings.h"
#include "service/elements/uia/uia.h"
#include "service/elements/win32/win32.h"

#include <stdlib.h>

enum {
    MODAL_PROBE_MS = 400,
    BORROWER_POLL_MS = 20
};

static void forget(struct recollection *recollection)
{
    free(recollection->selector);
    element_free(recollection->element);
    *recollection = (struct recollection){0};
}

void reader_free(struct reader *reader)
{
    while (reader->borrowers)
        Sleep(BORROWER_POLL_MS);
    for (size_t i = 0; i < READER_MEMORY; i++)
        forget(&reader->memory[i]);
    uia_close(reader->uia);
    free(reader);
}

/* While a provider call waits for a modal dialog, UI Automation may serve nobody else in that process. */
static bool uia_answers(struct provider *uia, HWND window)
{
    struct error error;
    uia->deadline = clock_now() + MODAL_PROBE_MS;
    struct element *root = uia->ops->from_window(uia, window, &error);
    bool answers = root || error.code != ERR_TARGET_NOT_RESPONDING;
    element_free(root);
    return answers;
}

struct provider *reader_win32(struct call *call)
{
    call->reader->win32.ops = &win32_ops;
    call->reader->win32.deadline = call->deadline;
    return &call->reader->win32;
}

struct element *reader_classic_window(struct call *call, HWND window)
{
    struct element *element = reader_keep(call, win32_ops.from_window(reader_win32(call), window, &call->error));
    if (element && element_read_state(element, &call->error))
        return element;
    return NULL;
}

/* A wait would keep the turn from everyone for as long as it lasts. */
static enum scrolling scrolling_of(const struct call *call)
{
    if (call->envelope.granted_mode != MODE_OBSERVE)
        return SCROLLING_ALLOWED;
    bool is_brief = call->for_broker && !verb_option_with(call->verb, OPTION_DURATION);
    return is_brief ? SCROLLING_NEEDS_TURN : SCROLLING_NEVER;
}

void reader_open_uia(struct reader *reader)
{
    if (!reader->uia_tried)
        reader->uia = uia_open(&reader->uia_error);
    reader->uia_tried = true;
}

struct provider *reader_provider(struct call *call, const char *name)
{
    struct reader *reader = call->reader;
    if (!name)
        name = call->filters.provider;
    bool is_first_use = !call->provider;
    if (!call->provider && !text_equal(name, "win32")) {
        reader_open_uia(reader);
        if (!reader->uia && name) {
            call->error = reader->uia_error;
            return NULL;
        }
        if (reader->uia && (name || !call->envelope.in_modal_call || uia_answers(reader->uia, call->target.window)))
            call->provider = reader->uia;
    }
    if (!call->provider)
        call->provider = reader_win32(call);
    if (is_first_use) {
        call->provider->rested = reader->win32.rested = clock_now();
        call->provider->scrolling = scrolling_of(call);
        call->provider->renewed_grid = 0;
    }
    call->provider->deadline = call->deadline;
    return call->provider;
}

struct element *reader_keep(struct call *call, struct element *element)
{
    if (element)
        element_list_add(&call->kept, element);
    return element;
}

bool reader_fail_no_window(struct call *call)
{
    error_set(&call->error, ERR_APP_NOT_FOUND, "No UIA window found for PID %lu: it has no window yet.",
              call->target.process.pid);
    return error_hint(&call->error, "Use wait-for to wait until it has started.");
}

struct element *reader_root(struct call *call, HWND window)
{
    for (size_t i = 0; i < call->roots.count; i++)
        if (call->roots.items[i]->handle == window)
            return call->roots.items[i];
    if (!window) {
        reader_fail_no_window(call);
        return NULL;
    }
    struct provider *provider = reader_provider(call, NULL);
    struct element *root =
        provider ? reader_keep(call, provider->ops->from_window(provider, window, &call->error)) : NULL;
    if (root)
        element_list_add(&call->roots, root);
    return root;
}

bool reader_hangs_alone(struct call *call, HWND window)
{
    if (GetWindowThreadProcessId(window, NULL) == GetWindowThreadProcessId(call->target.window, NULL))
        return false;
    if (window_list_has(&call->hung_windows, window))
        return true;
    bool hangs = !input_responds(window, SIGN_OF_LIFE_MS) && IsWindow(window);
    if (hangs)
        window_list_add(&call->hung_windows, window);
    return hangs;
}

void reader_start_over(struct call *call)
{
    element_list_free(&call->kept);
    call->roots.count = 0;
    if (call->provider)
        call->provider->renewed_grid = 0;
    call->element = NULL;
}

static void count_fetched(struct call *call, struct provider *provider)
{
    call->fetched += provider->fetched;
    provider->fetched = 0;
}

void reader_put_down(struct call *call)
{
    count_fetched(call, &call->reader->win32);
    if (call->reader->uia)
        count_fetched(call, call->reader->uia);
    window_list_free(&call->hung_windows);
    call->provider = NULL;
    call->reader = NULL;
}

int64_t reader_walk_deadline(const struct call *call)
{
    int64_t timeout = call->args->request_timeout;
    return clock_now() + (timeout ? timeout : REQUEST_DEADLINE_MS) / 4;
}

static POINT offset_in_window(const struct element *element)
{
    RECT window = {0};
    GetWindowRect(element->window, &window);
    return (POINT){element->bounds.left - window.left, element->bounds.top - window.top};
}

static struct recollection *find(struct call *call, const char *selector)
{
    for (size_t i = 0; i < READER_MEMORY; i++) {
        struct recollection *recollection = &call->reader->memory[i];
        if (recollection->window == call->target.window && recollection->provider == call->provider &&
            text_equal(recollection->selector, selector))
            return recollection;
    }
    return NULL;
}

struct element *reader_recall(struct call *call, const char *selector)
{
    struct recollection *recollection = find(call, selector);
    if (!recollection)
        return NULL;

    /* One that has moved or hidden may have made way for a namesake, and then only a walk can tell. */
    struct error error;
    struct element *element = reader_keep(call, element_copy(recollection->element, call->provider));
    if (IsWindowVisible(recollection->host) && element_refresh(element, &error) && !element->offscreen &&
        element->identity == recollection->element->identity &&
        (text_equal(element->automation_id, selector) || sightings_of_slug(selector).identity == element->identity)) {
        POINT offset = offset_in_window(element);
        if (offset.x == recollection->offset.x && offset.y == recollection->offset.y)
            return element;
    }
    forget(recollection);
    return NULL;
}

static HWND host_of(const struct element *element)
{
    while (!element->handle && element->parent)
        element = element->parent;
    return element->handle ? element->handle : element->window;
}

void reader_remember(struct call *call, const char *selector, const struct element *element)
{
    struct reader *reader = call->reader;
    struct recollection *slot = find(call, selector);
    if (!slot)
        slot = &reader->memory[reader->next_slot++ % READER_MEMORY];
    forget(slot);
    *slot = (struct recollection){.selector = text_copy(selector),
                                  .window = call->target.window,
                                  .host = host_of(element),
                                  .provider = call->provider,
                                  .element = element_copy(element, call->provider),
                                  .offset = offset_in_window(element)};
}
