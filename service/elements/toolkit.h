/* Which user interface toolkit made a window, by its class. */
#pragma once

#include <windows.h>

enum toolkit {
    TOOLKIT_CLASSIC, /* and whatever is not known */
    TOOLKIT_FORMS,
    TOOLKIT_WPF,
    TOOLKIT_XAML,
    TOOLKIT_CHROMIUM
};

enum toolkit toolkit_of_class(const char *class_name);
enum toolkit toolkit_of(HWND window);
const char *toolkit_name(enum toolkit toolkit);

/* These draw their own controls, so control messages find none, and they read keys from the input queue only. */
static inline BOOL toolkit_is_windowless(enum toolkit toolkit)
{
    return toolkit >= TOOLKIT_WPF;
}
