#include "service/elements/toolkit.h"

#include "service/desktop/top_level.h"

#include <stdlib.h>
#include <string.h>

enum toolkit toolkit_of_class(const char *class_name)
{
    static const struct {
        const char *mark;
        enum toolkit toolkit;
    } marks[] = {
        {.mark = "WindowsForms", .toolkit = TOOLKIT_FORMS},
        {.mark = "HwndWrapper[", .toolkit = TOOLKIT_WPF},
        {.mark = "WinUI", .toolkit = TOOLKIT_XAML},
        {.mark = "Xaml", .toolkit = TOOLKIT_XAML},
        {.mark = "Windows.UI.Core.CoreWindow", .toolkit = TOOLKIT_XAML},
        {.mark = "Microsoft.UI.Content", .toolkit = TOOLKIT_XAML},
        {.mark = "DesktopWindowContentBridge", .toolkit = TOOLKIT_XAML},
        {.mark = "ApplicationFrameWindow", .toolkit = TOOLKIT_XAML},
        {.mark = "InputSite", .toolkit = TOOLKIT_XAML},
        {.mark = "Chrome_", .toolkit = TOOLKIT_CHROMIUM},
    };
    for (size_t i = 0; i < ARRAYSIZE(marks); i++)
        if (strstr(class_name, marks[i].mark))
            return marks[i].toolkit;
    return TOOLKIT_CLASSIC;
}

enum toolkit toolkit_of(HWND window)
{
    char *class_name = window_class(window);
    enum toolkit toolkit = toolkit_of_class(class_name);
    free(class_name);
    return toolkit;
}

const char *toolkit_name(enum toolkit toolkit)
{
    static const char *const names[] = {[TOOLKIT_CLASSIC] = "Win32",
                                        [TOOLKIT_FORMS] = "Windows Forms",
                                        [TOOLKIT_WPF] = "WPF",
                                        [TOOLKIT_XAML] = "XAML",
                                        [TOOLKIT_CHROMIUM] = "Chromium"};
    return names[toolkit];
}
