#include "service/starter/start_menu.h"

#include "common/base/memory.h"
#include "common/win/wide.h"

#include <shlobj.h>

enum {
    MAX_FOLDER_DEPTH = 4
};

static const char *take_text(struct arena *arena, wchar_t *wide)
{
    const char *text = wide ? arena_adopt(arena, wide_to_text(wide)) : NULL;
    CoTaskMemFree(wide);
    return text;
}

static const char *find_below(struct arena *arena, const char *folder, const char *file_name, int depth)
{
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide_in(arena, arena_format(arena, "%s\\*", folder)), &entry);
    const char *found = NULL;
    if (listing == INVALID_HANDLE_VALUE)
        return NULL;
    do {
        const char *name = arena_adopt(arena, wide_to_text(entry.cFileName));
        bool is_folder = entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        if (is_folder && *name != '.' && depth < MAX_FOLDER_DEPTH)
            found = find_below(arena, arena_format(arena, "%s\\%s", folder, name), file_name, depth + 1);
        else if (!is_folder && wide_texts_match(name, file_name))
            found = arena_format(arena, "%s\\%s", folder, name);
    } while (!found && FindNextFileW(listing, &entry));
    FindClose(listing);
    return found;
}

const char *start_menu_shortcut(struct arena *arena, const char *name)
{
    const KNOWNFOLDERID *menus[] = {&FOLDERID_StartMenu, &FOLDERID_CommonStartMenu};
    const char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(menus) && !found; i++) {
        wchar_t *path = NULL;
        SHGetKnownFolderPath(menus[i], KF_FLAG_DEFAULT, NULL, &path);
        const char *folder = take_text(arena, path);
        if (folder)
            found = find_below(arena, folder, arena_format(arena, "%s.lnk", name), 0);
    }
    return found;
}

static const char *name_of(struct arena *arena, IShellItem *item, SIGDN form)
{
    wchar_t *name = NULL;
    IShellItem_GetDisplayName(item, form, &name);
    return take_text(arena, name);
}

/* In the Applications folder, an item's parsing name is its AppUserModelID. */
const char *start_menu_app(struct arena *arena, const char *name)
{
    IShellItem *folder, *app;
    IEnumShellItems *apps;
    const char *id = NULL;
    if (FAILED(SHGetKnownFolderItem(&FOLDERID_AppsFolder, KF_FLAG_DEFAULT, NULL, &IID_IShellItem, (void **)&folder)))
        return NULL;
    if (SUCCEEDED(IShellItem_BindToHandler(folder, NULL, &BHID_EnumItems, &IID_IEnumShellItems, (void **)&apps))) {
        while (!id && IEnumShellItems_Next(apps, 1, &app, NULL) == S_OK) {
            if (wide_texts_match(name_of(arena, app, SIGDN_NORMALDISPLAY), name))
                id = name_of(arena, app, SIGDN_PARENTRELATIVEPARSING);
            IShellItem_Release(app);
        }
        IEnumShellItems_Release(apps);
    }
    IShellItem_Release(folder);
    return id;
}
