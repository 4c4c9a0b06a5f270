#include "service/acting/file_dialog.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/acting/aim.h"
#include "service/elements/win32/win32_link.h"

#include <commctrl.h>
#include <dlgs.h>
#include <shlobj.h>
#include <stdlib.h>
#include <string.h>

/* Microsoft documents cmb13, edt1 and lst1 ("Explorer-Style Control Identifiers"). These are undocumented. */
enum {
    ID_SAVE_NAME = 1001,     /* the edit in the combo box of IFileSaveDialog */
    ID_FOLDER_TREE = 0x3741, /* SHBrowseForFolder's tree, unless it is inside a control of its own */

    SELECTION_MS = 2000,
    SELECTION_POLL_MS = 100
};

struct census {
    HWND dialog;
    HWND name_box, folder_tree;
    bool lists_files, is_direct_ui;
    int buttons, buttons_with_id;
};

static bool is_name_box(HWND dialog, HWND edit)
{
    HWND parent = GetParent(edit), outer = GetParent(parent);
    if (parent == dialog)
        return GetDlgCtrlID(edit) == edt1;
    if (GetDlgCtrlID(edit) == ID_SAVE_NAME && window_has_class(outer, L"FloatNotifySink"))
        return true;
    HWND combo_box = GetDlgItem(dialog, cmb13);
    return combo_box && IsChild(combo_box, edit);
}

static bool is_folder_tree(HWND dialog, HWND tree)
{
    HWND parent = GetParent(tree);
    return (parent == dialog && GetDlgCtrlID(tree) == ID_FOLDER_TREE) ||
           window_has_class(parent, L"SHBrowseForFolder ShellNameSpace Control");
}

static BOOL CALLBACK count_control(HWND control, LPARAM context)
{
    struct census *census = (struct census *)context;
    if (!IsWindowVisible(control))
        return TRUE;
    /* Controls that an application adds come later, and may look the same. */
    if (!census->name_box && window_has_class(control, WC_EDITW) && is_name_box(census->dialog, control))
        census->name_box = control;
    if (window_has_class(control, WC_TREEVIEWW) && is_folder_tree(census->dialog, control))
        census->folder_tree = control;
    if (window_has_class(control, WC_BUTTONW)) {
        census->buttons++;
        census->buttons_with_id += GetDlgCtrlID(control) != 0;
    }
    census->is_direct_ui |= window_has_class(control, L"DUIViewWndClassName");
    census->lists_files |= window_has_class(control, L"SHELLDLL_DefView");
    return TRUE;
}

static struct census take_census(HWND window)
{
    struct census census = {.dialog = window};
    if (window_has_class(window, L"#32770"))
        EnumChildWindows(window, count_control, (LPARAM)&census);
    return census;
}

/* Wine gives its toolbar the same id. */
static HWND find_button(HWND dialog, int id)
{
    HWND button = FindWindowExW(dialog, NULL, WC_BUTTONW, NULL);
    while (button && GetDlgCtrlID(button) != id)
        button = FindWindowExW(dialog, button, WC_BUTTONW, NULL);
    return button;
}

bool file_dialog_recognize(HWND window, struct file_dialog *dialog)
{
    struct census census = take_census(window);
    *dialog = (struct file_dialog){.window = window, .ok_button = find_button(window, IDOK)};
    /* The Print and Find dialogs have an edt1 too. */
    if (census.lists_files || census.is_direct_ui || GetDlgItem(window, lst1))
        dialog->name_box = census.name_box;
    if (!dialog->name_box)
        dialog->folder_tree = census.folder_tree;
    dialog->picks_folders = census.is_direct_ui && dialog->name_box && GetParent(dialog->name_box) == window;
    return dialog->ok_button && (dialog->name_box || dialog->folder_tree);
}

static struct link link_to(struct call *call, HWND window)
{
    return (struct link){.window = window, .deadline = call->deadline, .error = &call->error};
}

const char *file_dialog_name(struct call *call, const struct file_dialog *dialog)
{
    struct link link = link_to(call, dialog->name_box);
    const char *name = call_own(call, link_window_text(&link));
    if (!link_close(&link))
        return NULL;
    return name;
}

static bool type_path(struct call *call, const struct file_dialog *dialog, const char *path)
{
    struct link link = link_to(call, dialog->name_box);
    wchar_t *wide = wide_from_text(path);
    /* A Save dialog takes no notice of WM_SETTEXT, which leaves the text marked as unmodified. */
    link_ask(&link, EM_SETSEL, 0, -1);
    link_tell(&link, EM_REPLACESEL, TRUE, (LPARAM)wide);
    free(wide);
    if (!link_close(&link))
        return false;
    /* A dialog that has only just opened may yet put its own name back. */
    aim_settle(dialog->window);
    const char *name = file_dialog_name(call, dialog);
    if (!name)
        return false;
    if (text_equal(name, path))
        return true;
    error_set(&call->error, ERR_FILE_NOT_ACCEPTED, "The dialog's name box did not take the whole path.");
    return error_hint(&call->error, "Use a shorter path.");
}

static LRESULT related_item(struct link *tree, WPARAM relation, LRESULT item)
{
    return link_ask(tree, TVM_GETNEXTITEM, relation, item);
}

static const char *item_name(struct call *call, struct link *tree, LRESULT item)
{
    /* TVITEMW, as far as cchTextMax. */
    static const char layout[] = "ipiipi";
    int64_t fields[] = {TVIF_TEXT, item, 0, 0, link_text_room(tree), LINK_TEXT_LENGTH};
    link_ask(tree, TVM_GETITEMW, 0, link_put(tree, layout, fields));
    link_get(tree, layout, fields);
    return call_own(call, link_get_text(tree, fields[4]));
}

/* A drive is shown as "Label (C:)". */
static bool names_folder(struct call *call, const char *name, const char *path)
{
    const char *last = text_file_name(path);
    if (*last)
        return wide_texts_match(name, last);
    return wide_text_contains(name, arena_format(&call->arena, "(%.2s)", path));
}

/* A folder may have the name of one above it, as in C:\app\app, and the selection may have stopped at that one. */
static bool is_folder(struct call *call, struct link *tree, LRESULT item, const char *path)
{
    if (!names_folder(call, item_name(call, tree, item), path))
        return false;
    int namesakes = 0;
    for (const char *part = path; part < text_file_name(path); part += strcspn(part, "\\/") + 1)
        namesakes +=
            wide_texts_match(arena_format(&call->arena, "%.*s", (int)strcspn(part, "\\/"), part), text_file_name(path));
    for (int level = 0; item && namesakes && level < MAX_PATH; level++) {
        item = related_item(tree, TVGN_PARENT, item);
        if (item && names_folder(call, item_name(call, tree, item), path))
            namesakes--;
    }
    return !namesakes;
}

static void ask_to_select(const struct file_dialog *dialog, struct link *tree, const char *path)
{
    wchar_t *wide = wide_from_text(path);
    LPARAM remote_path = link_put_text(tree, wide);
    free(wide);
    if (remote_path)
        link_tell_window(tree, dialog->window, BFFM_SETSELECTIONW, TRUE, remote_path);
}

/*
 * BFFM_SETSELECTION gives no answer, and the selection stays where it is if there is no such folder. So the selection
 * is first parked on another item, and has to leave it. Returns where it went, or 0.
 */
static LRESULT select_from(struct call *call, const struct file_dialog *dialog, struct link *tree, LRESULT parking,
                           const char *path)
{
    link_tell(tree, TVM_SELECTITEM, TVGN_CARET, parking);
    LRESULT selected = parking;
    /* A tree that is still being filled may drop the request, as Wine's first does, or stop at a parent for a time. */
    for (int64_t until = clock_now() + SELECTION_MS; !tree->failed && clock_now() < until; Sleep(SELECTION_POLL_MS)) {
        if (selected == parking)
            ask_to_select(dialog, tree, path);
        selected = related_item(tree, TVGN_CARET, 0);
        if (selected && selected != parking && is_folder(call, tree, selected, path))
            break;
    }
    return selected == parking ? 0 : selected;
}

static bool select_folder(struct call *call, const struct file_dialog *dialog, const char *path)
{
    struct link tree = link_to(call, dialog->folder_tree);
    LRESULT before = related_item(&tree, TVGN_CARET, 0), root = related_item(&tree, TVGN_ROOT, 0);
    LRESULT parking = root, below_root = related_item(&tree, TVGN_CHILD, root);
    if (below_root && names_folder(call, item_name(call, &tree, root), path))
        parking = below_root;
    LRESULT selected = parking ? select_from(call, dialog, &tree, parking, path) : 0;
    const char *name = selected ? item_name(call, &tree, selected) : NULL;
    bool is_right = selected && is_folder(call, &tree, selected, path);
    if (!selected && before)
        link_tell(&tree, TVM_SELECTITEM, TVGN_CARET, before);
    if (!link_close(&tree))
        return false;
    if (!selected) {
        error_set(&call->error, ERR_FILE_NOT_ACCEPTED, "The dialog's tree has no such folder.");
        return error_hint(&call->error, "Name a folder that exists, below the top of the tree.");
    }
    if (is_right)
        return true;
    error_set(&call->error, ERR_FILE_NOT_ACCEPTED, "The dialog selected %s, which may not be that folder.",
              arena_quoted(&call->arena, name));
    return error_hint(&call->error, "If that is the folder's translated name, use 'invoke %d -w %lu'.", IDOK,
                      HandleToULong(dialog->window));
}

bool file_dialog_enter(struct call *call, const struct file_dialog *dialog, const char *path)
{
    if (dialog->name_box)
        return type_path(call, dialog, path);
    return select_folder(call, dialog, path);
}

/* Posted, because the dialog may answer with a message box, and a sent message would wait for that to close. */
static bool post(struct call *call, HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (PostMessageW(window, message, wparam, lparam))
        return true;
    return wide_fail(&call->error, ERR_ACTION_REFUSED, GetLastError(), "Cannot press the dialog's button");
}

bool file_dialog_accept(struct call *call, const struct file_dialog *dialog)
{
    /* The focus goes to the button first, as it does for a click. */
    if (!post(call, dialog->window, WM_NEXTDLGCTL, (WPARAM)dialog->ok_button, TRUE))
        return false;
    return post(call, dialog->window, WM_COMMAND, MAKEWPARAM(IDOK, BN_CLICKED), (LPARAM)dialog->ok_button);
}

bool file_dialog_is_question(HWND prompt)
{
    struct census census = take_census(prompt);
    /* A task dialog's buttons have no ids. Of those that a file dialog shows, only the questions have two buttons. */
    return census.buttons == 2 &&
           (!census.buttons_with_id || (find_button(prompt, IDYES) && find_button(prompt, IDNO)));
}

bool file_dialog_answer_yes(struct call *call, HWND prompt)
{
    HWND yes = find_button(prompt, IDYES);
    if (yes)
        return post(call, prompt, WM_COMMAND, MAKEWPARAM(IDYES, BN_CLICKED), (LPARAM)yes);
    return post(call, prompt, TDM_CLICK_BUTTON, IDYES, 0);
}
