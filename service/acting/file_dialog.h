/* Windows' own dialogs for files and folders, known by their classes and control ids, which no language changes. */
#pragma once

#include "service/worker/call.h"

struct file_dialog {
    HWND window;
    HWND ok_button;
    HWND name_box;      /* NULL in SHBrowseForFolder's dialog, */
    HWND folder_tree;   /* which has this in its place */
    bool picks_folders; /* IFileDialog with FOS_PICKFOLDERS, as Windows lays it out */
};

/* False unless the window is such a dialog. It sends no message. */
bool file_dialog_recognize(HWND window, struct file_dialog *dialog);

/* Types the path, or selects it in the tree, and reads it back. */
bool file_dialog_enter(struct call *call, const struct file_dialog *dialog, const char *path);

/* What the name box holds, for as long as the call lives. NULL if it cannot be read. */
const char *file_dialog_name(struct call *call, const struct file_dialog *dialog);

/* Presses the default button, and does not wait for what follows. */
bool file_dialog_accept(struct call *call, const struct file_dialog *dialog);

/* Whether a message box or a task dialog offers just Yes and No. */
bool file_dialog_is_question(HWND prompt);
bool file_dialog_answer_yes(struct call *call, HWND prompt);
