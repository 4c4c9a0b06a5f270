/* The tree of windows and their items. What differs between controls is in the table of kinds. */
#include "service/elements/win32/win32.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/desktop/foreground.h"
#include "service/desktop/top_level.h"
#include "service/elements/win32/win32_kinds.h"

#include <ole2.h>

#include <oleacc.h>
#include <stdlib.h>
#include <string.h>

enum {
    RUNTIME_ID_WINDOW = 42,
    RUNTIME_ID_ITEM = 4,
    CLASS_LENGTH = 257,
    CAPTION_LENGTH = 4096,
    CLASS_INDEX_BASE = 65536,
    NO_INDEX = -1
};

/* It adds images to the combo box inside it. */
static const struct kind kind_combo_frame = {CONTROL_PANE, .unnamed = true};

static const struct {
    const wchar_t *name;
    int index; /* its answer to OBJID_QUERYCLASSNAMEIDX */
    const struct kind *kind;
} classes[] = {
    {L"Button", 2, &kind_button},
    {L"Static", 3, &kind_static},
    {L"Edit", 4, &kind_edit},
    {L"ListBox", 0, &kind_list_box},
    {L"ComboBox", 5, &kind_combo_box},
    {L"ComboBoxEx32", NO_INDEX, &kind_combo_frame},
    {L"ComboLBox", NO_INDEX, &kind_combo_list},
    {L"SysListView32", 19, &kind_list_view},
    {L"SysHeader32", 17, &kind_header},
    {L"SysTreeView32", 25, &kind_tree_view},
    {L"SysTabControl32", 15, &kind_tabs},
    {L"ToolbarWindow32", 12, &kind_toolbar},
    {L"msctls_statusbar32", 11, &kind_status_bar},
    {L"msctls_trackbar32", 18, &kind_trackbar},
    {L"msctls_progress32", 13, &kind_progress_bar},
    {L"msctls_updown32", 22, &kind_spinner},
    {L"SysDateTimePick32", NO_INDEX, &kind_date_picker},
    {L"RichEdit50W", 28, &kind_rich_edit},
    {L"RichEdit20W", NO_INDEX, &kind_rich_edit},
    {L"RichEdit20A", NO_INDEX, &kind_rich_edit},
    {L"RichEdit", NO_INDEX, &kind_rich_edit},
    {L"#32768", NO_INDEX, &kind_menu},
    {L"#32770", NO_INDEX, &kind_other},
};

/* What a window inherits from those above it. */
struct surroundings {
    HWND root, focus;
    RECT view;
    bool enabled;
};

static const struct kind *kind_named(const wchar_t *name)
{
    /* Windows Forms calls its superclasses "WindowsForms10.EDIT.app.0.141b42a". */
    if (wcsncmp(name, L"WindowsForms", 12) == 0 && wcschr(name, L'.'))
        name = wcschr(name, L'.') + 1;
    size_t length = wcscspn(name, L".");
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (_wcsnicmp(name, classes[i].name, length) == 0 && !classes[i].name[length])
            return classes[i].kind;
    return NULL;
}

static const struct kind *recognize(struct link *link, const wchar_t *class_name, LONG style)
{
    wchar_t base[CLASS_LENGTH];
    const struct kind *kind = kind_named(class_name);
    if (!kind && RealGetWindowClassW(link->window, base, CLASS_LENGTH))
        kind = kind_named(base);
    if (kind || !(style & WS_CHILD))
        return kind ? kind : &kind_other;

    /* RealGetWindowClass knows only user32's controls. A superclassed common control says what it is when asked. */
    LRESULT answer = link_ask(link, WM_GETOBJECT, 0, OBJID_QUERYCLASSNAMEIDX);
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (classes[i].index != NO_INDEX && answer == CLASS_INDEX_BASE + classes[i].index)
            return classes[i].kind;
    return &kind_other;
}

char *win32_strip_mnemonic(char *text)
{
    char *out = text;
    for (const char *in = text; in && *in; in++) {
        if (*in == '&' && in[1])
            in++;
        *out++ = *in;
    }
    if (out)
        *out = '\0';
    return text;
}

static char *caption_of(HWND window)
{
    wchar_t caption[CAPTION_LENGTH];
    int length = InternalGetWindowText(window, caption, CAPTION_LENGTH);
    return length > 0 ? wide_to_text_counted(caption, (size_t)length) : NULL;
}

static const struct kind *kind_of(HWND window)
{
    wchar_t class_name[CLASS_LENGTH];
    return window && RealGetWindowClassW(window, class_name, CLASS_LENGTH) ? kind_named(class_name) : NULL;
}

/* The text that names a control, ampersands and all. */
static char *marked_name(const struct node *node)
{
    if (!node->kind->labelled || !(node->style & WS_CHILD))
        return node->kind->unnamed || node->kind->labelled ? NULL : caption_of(node->window);

    /* The parts of a combo box share its label. */
    for (HWND control = node->window;;) {
        HWND label = GetWindow(control, GW_HWNDPREV);
        if (kind_of(label) == &kind_static)
            return caption_of(label);
        control = GetParent(control);
        const struct kind *outer = kind_of(control);
        if (outer != &kind_combo_box && outer != &kind_combo_frame)
            return NULL;
    }
}

HWND win32_focused_window(void)
{
    GUITHREADINFO info = {sizeof info};
    return GetGUIThreadInfo(0, &info) ? info.hwndFocus : NULL;
}

static RECT view_inside(HWND window, RECT outer)
{
    RECT client = {0};
    GetClientRect(window, &client);
    MapWindowPoints(window, NULL, (POINT *)&client, 2);
    IntersectRect(&client, &client, &outer);
    return client;
}

static bool out_of_view(const struct element *element)
{
    RECT seen;
    return !IntersectRect(&seen, &element->bounds, &node_of(element)->view);
}

/* False if the window is gone, or it or one above it is hidden. */
static bool survey(HWND window, struct surroundings *around)
{
    *around = (struct surroundings){GetAncestor(window, GA_ROOT), win32_focused_window(), {0}, true};
    SetRect(&around->view, INT_MIN / 2, INT_MIN / 2, INT_MAX / 2, INT_MAX / 2);
    for (HWND above = window; above != around->root;) {
        above = GetAncestor(above, GA_PARENT);
        LONG style = GetWindowLongW(above, GWL_STYLE);
        if (!(style & WS_VISIBLE))
            return false;
        around->enabled &= !(style & WS_DISABLED);
        around->view = style & WS_MINIMIZE ? (RECT){0} : view_inside(above, around->view);
    }
    return around->root != NULL;
}

/* Windows Forms answers WM_GETCONTROLNAME with a control's Name, which is how UI Automation learns it too. */
static char *automation_id_of(struct link *link, const struct element *element)
{
    if (element->toolkit == TOOLKIT_FORMS) {
        link_put(link, "", NULL);
        link_ask(link, RegisterWindowMessageW(L"WM_GETCONTROLNAME"), LINK_TEXT_LENGTH, link_text_room(link));
        char *name = link_get_text(link, link_text_room(link));
        if (name)
            return name;
    }
    /* Every label of a dialog template has the id -1, in 16 bits or in 32. */
    int id = element->handle == element->window ? 0 : GetDlgCtrlID(element->handle);
    return id && id != -1 && id != 0xFFFF ? text_format("%d", id) : NULL;
}

static void describe_window(struct link *link, struct element *element, const struct surroundings *around)
{
    struct node *node = node_of(element);
    bool is_root = node->window == around->root;
    if (!GetWindowRect(node->window, &element->bounds))
        link_fail_stale(link);
    node->view = node->style & WS_MINIMIZE ? (RECT){0} : around->view;
    element->window = around->root;
    element->handle = node->window;
    element->type = is_root && node->kind == &kind_other ? CONTROL_WINDOW : node->kind->type;
    element->patterns = node->kind->patterns | (is_root ? 0 : PATTERN_SCROLL_ITEM);
    if (node->style & (WS_VSCROLL | WS_HSCROLL))
        element->patterns |= PATTERN_SCROLL;
    element->enabled = around->enabled && !(node->style & WS_DISABLED);
    element->offscreen = out_of_view(element);
    element->minimized = element->offscreen && IsIconic(around->root);
    element->focused = node->window == around->focus;
    element->focusable = element->enabled && (is_root || element_interactive(element) || (node->style & WS_TABSTOP));

    element_set_text(&element->automation_id, automation_id_of(link, element));
    bool literal = node->kind == &kind_other || (node->kind == &kind_static && (node->style & SS_NOPREFIX));
    element_set_text(&element->name, literal ? marked_name(node) : win32_strip_mnemonic(marked_name(node)));
    int runtime_id[] = {RUNTIME_ID_WINDOW, HandleToLong(node->window)};
    element_set_runtime_id(element, runtime_id, COUNT_OF(runtime_id));
    if (node->kind->describe)
        node->kind->describe(link, element);
}

static struct element *read_window(struct provider *provider, HWND window, LONG style,
                                   const struct surroundings *around, struct error *error)
{
    wchar_t class_name[CLASS_LENGTH] = L"";
    struct node *node = memory_new(1, sizeof *node);
    struct element *element = element_new(provider, node);
    struct link link = link_open(element, window, error);
    GetClassNameW(window, class_name, CLASS_LENGTH);
    *node = (struct node){window, recognize(&link, class_name, style), style};
    element_set_text(&element->class_name, wide_to_text(class_name));
    element->toolkit = toolkit_of_class(element->class_name);
    describe_window(&link, element, around);
    if (link_close(&link))
        return element;
    element_free(element);
    return NULL;
}

static struct element *from_window(struct provider *provider, HWND window, struct error *error)
{
    struct surroundings around;
    if (survey(window, &around))
        return read_window(provider, window, GetWindowLongW(window, GWL_STYLE), &around, error);
    element_fail_stale(error);
    return NULL;
}

static void *copy_native(void *native)
{
    const struct node *node = native;
    struct node *copy = memory_new(1, sizeof *copy);
    *copy = *node;
    if (node->path)
        copy->path = memcpy(memory_new(node->depth, sizeof *node->path), node->path, node->depth * sizeof *node->path);
    if (node->accessible)
        IAccessible_AddRef(node->accessible);
    return copy;
}

static void free_native(void *native)
{
    struct node *node = native;
    if (node->accessible)
        IAccessible_Release(node->accessible);
    free(node->path);
    free(node);
}

void win32_stamp(struct element *item, int64_t mark)
{
    uint32_t stamp = (uint32_t)(mark ^ mark >> 32);
    for (const char *at = item->name; *at; at++)
        stamp = (stamp ^ (unsigned char)*at) * 16777619u;
    node_of(item)->stamp = stamp;
}

/* An item that is hidden or gone is left with no type. */
static bool describe_item(struct link *link, struct element *item, bool enabled)
{
    struct node *node = node_of(item);
    item->type = node->kind->type;
    item->patterns = node->kind->patterns;
    item->enabled = true;
    item->kinship = node->kind->add_items ? CHILDREN_UNKNOWN : CHILDREN_NONE;
    item->bounds = (RECT){0};
    node->kind->describe(link, item);
    item->enabled &= enabled;
    item->offscreen = out_of_view(item);
    item->minimized = item->offscreen && IsIconic(item->window);
    item->focusable = item->enabled && (item->patterns & PATTERN_SELECTION_ITEM);
    int runtime_id[] = {RUNTIME_ID_WINDOW, HandleToLong(node->window), RUNTIME_ID_ITEM,
                        (int)node->index,  (int)node->column,          (int)node->stamp};
    element_set_runtime_id(item, runtime_id, COUNT_OF(runtime_id));
    return item->type && !link->failed;
}

/* `kin` is the item's control, or another of its items. */
static struct element *read_item(struct link *link, const struct element *kin, const struct node *place)
{
    const struct node *near_by = node_of(kin);
    struct node *node = copy_native((void *)place);
    node->window = near_by->window;
    node->style = near_by->style;
    node->columns = near_by->columns;
    node->view = near_by->is_item || place->accessible ? near_by->view : near_by->inner;
    node->is_item = true;
    struct element *item = element_new(kin->provider, node);
    item->window = kin->window;
    item->toolkit = kin->toolkit;
    if (describe_item(link, item, kin->enabled))
        return item;
    element_free(item);
    return NULL;
}

bool brood_has_room(struct link *link, struct brood *brood)
{
    if (brood->children->count >= brood->limit || clock_now() >= brood->until)
        brood->parent->children_cut = true;
    return !link->failed && !brood->parent->children_cut;
}

void brood_add(struct link *link, struct brood *brood, const struct node *place)
{
    struct element *item = read_item(link, brood->parent, place);
    if (item)
        element_list_add(brood->children, item);
}

void brood_add_range(struct link *link, struct brood *brood, int64_t first, int64_t end)
{
    for (int64_t i = first; i < end && brood_has_room(link, brood); i++)
        brood_add(link, brood, &(struct node){.kind = node_of(brood->parent)->kind->item, .index = i});
}

void brood_add_rows(struct link *link, struct brood *brood, int64_t count, int64_t top, int64_t shown)
{
    if (count <= WHOLE_LIST_ROWS) {
        brood_add_range(link, brood, 0, count);
        return;
    }
    brood_add_range(link, brood, top, min(count, top + min(shown, WHOLE_LIST_ROWS)));
    brood->parent->children_virtual = true;
    brood->parent->row_count = (int)count;
}

static void add_windows(struct link *link, struct brood *brood)
{
    struct element *parent = brood->parent;
    HWND child = GetWindow(link->window, GW_CHILD);
    struct node *node = node_of(parent);
    if (child || node->kind->item)
        node->inner = view_inside(link->window, node->view);
    struct surroundings around = {parent->window, child ? win32_focused_window() : NULL, node->inner, parent->enabled};
    for (; child; child = GetWindow(child, GW_HWNDNEXT)) {
        LONG style = GetWindowLongW(child, GWL_STYLE);
        if (!(style & WS_VISIBLE))
            continue;
        if (!brood_has_room(link, brood))
            return;
        struct element *element = read_window(parent->provider, child, style, &around, link->error);
        if (element)
            element_list_add(brood->children, element);
        else if (link->error->code != ERR_STALE_ELEMENT)
            link->failed = true;
    }
}

static bool children(struct element *parent, const struct children_request *request, struct error *error)
{
    const struct node *node = node_of(parent);
    if (!(node->style & WS_VISIBLE))
        return true;
    struct element_list all = {0};
    struct brood brood = {parent, &all, request->limit, request->until};
    struct link link = link_open(parent, node->window, error);
    if (!node->is_item)
        add_windows(&link, &brood);
    if (node->kind->add_items)
        node->kind->add_items(&link, &brood);
    parent->children_opaque = !node->is_item && !all.count && toolkit_is_windowless(parent->toolkit);
    for (size_t i = 0, known = parent->children.count; i < all.count; i++) {
        if (i < known)
            element_free(all.items[i]);
        else
            element_list_add(&parent->children, all.items[i]);
    }
    free((void *)all.items);
    return link_close(&link);
}

/* Windows says which window is at a point. That an item is there follows from its own bounds. */
static bool at_point(struct element *near_by, POINT point, struct element **hit, struct error *error)
{
    const struct node *node = node_of(near_by);
    HWND window = WindowFromPoint(point);
    bool draws_item = window == node->window || window_has_class(window, L"ComboLBox");
    if (node->is_item && draws_item && PtInRect(&node->view, point))
        *hit = element_copy(near_by, near_by->provider);
    else
        *hit = from_window(near_by->provider, window, error);
    return *hit || error->code == ERR_STALE_ELEMENT;
}

static bool parent_of(struct element *child, struct element **parent, struct error *error)
{
    struct node above = *node_of(child);
    *parent = NULL;
    if (above.is_item && above.kind->ascend && above.kind->ascend(&above)) {
        struct link link = link_open(child, above.window, error);
        *parent = read_item(&link, child, &above);
        return link_close(&link);
    }
    if (child->handle == child->window)
        return true;
    *parent = from_window(child->provider, above.is_item ? above.window : GetAncestor(above.window, GA_PARENT), error);
    return *parent != NULL;
}

/* NULL if the control has none. */
static struct element *read_selected_item(struct link *link, struct element *control)
{
    struct node *node = node_of(control);
    int64_t index = node->kind->selected ? node->kind->selected(link, control) : -1;
    if (index < 0)
        return NULL;
    node->inner = view_inside(node->window, node->view);
    return read_item(link, control, &(struct node){.kind = node->kind->item, .index = index});
}

static bool focused(struct provider *provider, struct element **element, struct error *error)
{
    HWND focus = win32_focused_window();
    *element = focus ? from_window(provider, focus, error) : NULL;
    if (!*element)
        return !focus || error->code == ERR_STALE_ELEMENT;

    struct link link = link_open(*element, focus, error);
    struct element *item = read_selected_item(&link, *element);
    bool read = link_close(&link) && (!item || element_read_state(item, error));
    bool in_item = read && item && item->focused;
    element_free(in_item ? *element : item);
    if (in_item)
        *element = item;
    if (!read) {
        element_free(*element);
        *element = NULL;
    }
    return read;
}

static bool find_virtual(struct element *container, const char *text, struct element_list *items, struct error *error)
{
    const struct node *node = node_of(container);
    struct link link = link_open(container, node->window, error);
    wchar_t *name = wide_from_text(text);
    struct brood brood = {container, items};
    for (int64_t index = -1; container->children_virtual && items->count < 2 &&
                             (index = node->kind->find(&link, container, name, index)) >= 0;)
        brood_add(&link, &brood, &(struct node){.kind = node->kind->item, .index = index});
    free(name);
    return link_close(&link);
}

static bool refresh(struct element *element, struct error *error)
{
    struct node *node = node_of(element);
    struct surroundings around;
    node->style = GetWindowLongW(node->window, GWL_STYLE);
    bool shown = (node->style & WS_VISIBLE) || node->window == element->window;
    if (!shown || !survey(node->window, &around) || around.root != element->window)
        return element_fail_stale(error);

    struct link link = link_open(element, node->window, error);
    uint64_t identity = element->identity;
    if (node->is_item) {
        node->view = node->accessible ? around.view : view_inside(node->window, around.view);
        if (!describe_item(&link, element, around.enabled && !(node->style & WS_DISABLED)) ||
            element->identity != identity)
            link_fail_stale(&link);
    } else {
        describe_window(&link, element, &around);
    }
    return link_close(&link);
}

static bool read_state(struct element *element, struct error *error)
{
    const struct node *node = node_of(element);
    struct link link = link_open(element, node->window, error);
    if (node->kind->read_state)
        node->kind->read_state(&link, element);
    if (element->patterns & PATTERN_SCROLL)
        win32_read_scroll(element);
    return link_close(&link);
}

static char *access_key(const struct node *node)
{
    char *name = node->is_item || node->kind == &kind_other ? NULL : marked_name(node), *key = NULL;
    for (const char *at = name; !key && at && (at = strchr(at, '&')) != NULL && at[1]; at += 2) {
        const char *end = at + 1;
        if (text_next(&end) != '&')
            key = text_format("Alt+%.*s", (int)(end - at - 1), at + 1);
    }
    free(name);
    return key;
}

static bool read_text(struct element *element, enum element_text which, char **text, struct error *error)
{
    const struct node *node = node_of(element);
    struct link link = link_open(element, node->window, error);
    *text = which == TEXT_ACCESS_KEY ? access_key(node) : NULL;
    if (which == TEXT_SELECTED_ITEM) {
        struct element *item = read_selected_item(&link, element);
        *text = item ? text_copy(item->name) : NULL;
        element_free(item);
    }
    return link_close(&link);
}

static enum delivery act(struct element *element, const struct action_request *request, struct error *error)
{
    const struct node *node = node_of(element);
    struct link link = link_open(element, node->window, error);
    bool focuses = request->action == ACTION_FOCUS;
    if (focuses && !foreground_focus(node->window)) {
        error_set(error, ERR_FOCUS_NOT_ACQUIRED, "The control did not take the keyboard focus.");
        return DELIVERY_REFUSED;
    }
    if (request->action == ACTION_SCROLL_TO)
        win32_scroll(&link, request);
    else if (request->action == ACTION_SCROLL_INTO_VIEW && !node->is_item)
        win32_reveal(&link, element);
    else if (node->kind->act && (node->is_item || !focuses))
        node->kind->act(&link, element, request);
    else if (!focuses)
        link_refuse(&link, "The control does not support that action.");
    if (link_close(&link))
        return DELIVERY_DONE;
    return link.changed ? DELIVERY_UNKNOWN : DELIVERY_REFUSED;
}

const struct provider_ops win32_ops = {
    .name = "win32",
    .from_window = from_window,
    .children = children,
    .parent = parent_of,
    .focused = focused,
    .at_point = at_point,
    .find_virtual = find_virtual,
    .refresh = refresh,
    .read_state = read_state,
    .read_text = read_text,
    .act = act,
    .copy_native = copy_native,
    .free_native = free_native,
};
