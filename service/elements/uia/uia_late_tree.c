#include "service/elements/uia/uia_late_tree.h"

#include "common/win/clock.h"
#include "service/elements/uia/uia_properties.h"

static bool is_first_asking(HWND window)
{
    static const wchar_t asked[] = L"winapp-ui.asked";
    if (GetPropW(window, asked))
        return false;
    return SetPropW(window, asked, (HANDLE)1);
}

static struct element *first_child(const struct element *parent)
{
    IUIAutomationElement *native = NULL;
    struct uia *uia = uia_begin(parent->provider, 0);
    TRACED(IUIAutomationTreeWalker_GetFirstChildElementBuildCache(
        uia->walkers[UIA_CONTROL_VIEW], parent->native, uia->requests[UIA_CONTROL_VIEW][UIA_TO_MATCH][UIA_ELEMENT],
        &native));
    return uia_wrap(parent->provider, native, UIA_TO_MATCH, parent);
}

enum page {
    PAGE_MISSING,
    PAGE_EMPTY,
    PAGE_FILLED
};

/* The document is the host's own element under the MSAA bridge, and its child under the native provider. */
static enum page look_at_page(struct provider *provider, HWND host)
{
    struct error unread;
    struct element *outer = provider->ops->from_window(provider, host, &unread);
    struct element *inner = outer ? first_child(outer) : NULL;
    struct element *content = inner && inner->type == CONTROL_DOCUMENT ? first_child(inner) : NULL;
    enum page page = PAGE_MISSING;
    if (content || (inner && inner->type != CONTROL_DOCUMENT))
        page = PAGE_FILLED;
    else if (inner || (outer && outer->type == CONTROL_DOCUMENT))
        page = PAGE_EMPTY;
    element_free(content);
    element_free(inner);
    element_free(outer);
    return page;
}

/* The render host is no control element, so only the window tree shows it (legacy_render_widget_host_win.cc). */
bool uia_await_page(const struct element *parent, int64_t until)
{
    bool may_hold_one = parent->handle && parent->toolkit != TOOLKIT_FORMS && parent->toolkit != TOOLKIT_WPF;
    HWND host = may_hold_one ? FindWindowExW(parent->handle, NULL, L"Chrome_RenderWidgetHostHWND", NULL) : NULL;
    if (!host || !IsWindowVisible(host))
        return true;
    int64_t patience = is_first_asking(host) ? min(until, clock_now() + LATE_TREE_MS) : 0;
    enum page page = look_at_page(parent->provider, host);
    while (page != PAGE_FILLED && clock_now() < patience) {
        Sleep(LATE_TREE_POLL_MS);
        page = look_at_page(parent->provider, host);
    }
    return page != PAGE_MISSING;
}

bool uia_shows_only_its_frame(const struct element *window)
{
    for (size_t i = 0; i < window->children.count; i++)
        if (window->children.items[i]->type != CONTROL_TITLE_BAR)
            return false;
    return !window->children_cut;
}

bool uia_may_fill_late(const struct element *parent)
{
    bool is_unknown_window =
        parent->handle == parent->window && parent->toolkit != TOOLKIT_WPF && parent->toolkit != TOOLKIT_FORMS;
    if (!is_unknown_window || !uia_shows_only_its_frame(parent))
        return false;
    return is_first_asking(parent->handle);
}
