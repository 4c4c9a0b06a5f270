#include "service/capture/popups.h"

#include "service/desktop/top_level.h"

static bool belongs_to(HWND window, const struct source *main)
{
    RECT bounds = {0};
    GetWindowRect(window, &bounds);
    if (!box_intersect(box_from_rect(bounds), source_box(main)).width)
        return false;
    if (GetWindow(window, GW_OWNER))
        return window_owned_by(window, main->root);
    /* Drop-down lists and some menus have no owner. They serve the active window of their thread. */
    return (window_has_class(window, L"#32768") || window_has_class(window, L"ComboLBox")) &&
           GetForegroundWindow() == main->root &&
           GetWindowThreadProcessId(window, NULL) == GetWindowThreadProcessId(main->root, NULL);
}

static struct popup take_or_start(struct popups *old, HWND window, enum source_mode mode)
{
    struct popup popup = {0};
    struct error unused;
    for (struct popup *each = old->items; each < old->items + old->count; each++) {
        if (each->source.window == window) {
            popup = *each;
            *each = (struct popup){0};
            return popup;
        }
    }
    popup.failed = !source_start(&popup.source, window, mode, &unused);
    return popup;
}

/* A surface has no transparency, so a shadow or an overlay would come out as a black slab. A menu is layered too. */
static bool is_see_through(const struct source *popup, const struct image *beneath)
{
    LONG extended = GetWindowLongW(popup->window, GWL_EXSTYLE);
    bool is_overlay = 2 * image_bytes(&popup->image) > image_bytes(beneath);
    return (extended & WS_EX_LAYERED) && ((extended & WS_EX_TRANSPARENT) || is_overlay);
}

bool popups_update(struct popups *popups, const struct source *main)
{
    if (main->mode == SOURCE_SCREEN)
        return false;
    struct popups old = *popups;
    struct window_list windows = windows_beside(main->root, window_app_pid(main->root));
    popups->count = 0;
    for (size_t i = 0; i < windows.count && popups->count < POPUPS_LIMIT; i++) {
        HWND window = windows.items[i];
        if (!belongs_to(window, main))
            continue;
        struct popup *popup = &popups->items[popups->count++];
        struct error unused;
        bool fresh;
        *popup = take_or_start(&old, window, main->mode);
        popup->failed = popup->failed || !source_update(&popup->source, &fresh, &unused);
        popup->see_through = is_see_through(&popup->source, &main->image);
        popups->missed_some |= popup->failed && IsWindowVisible(window);
    }
    bool had_some = old.count > 0;
    popups_close(&old);
    window_list_free(&windows);
    return had_some || popups->count;
}

void popups_draw(const struct popups *popups, struct image *image, POINT origin)
{
    for (size_t i = popups->count; i-- > 0;) {
        const struct source *source = &popups->items[i].source;
        int x = source->origin.x - origin.x, y = source->origin.y - origin.y;
        if (source->mode == SOURCE_WGC)
            image_blend(image, x, y, &source->image);
        else if (!image_is_black(&source->image) && !popups->items[i].see_through)
            image_paste(image, x, y, &source->image);
    }
}

void popups_close(struct popups *popups)
{
    for (; popups->count; popups->count--)
        source_close(&popups->items[popups->count - 1].source);
}
