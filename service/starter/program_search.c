#include "service/starter/program_search.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/starter/start_menu.h"

#include <ctype.h>
#include <shellapi.h>
#include <shlobj.h>
#include <shlwapi.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_TEXT = 32768
};

static const char apps_folder[] = "shell:AppsFolder\\";

static wchar_t *room(struct arena *arena)
{
    return arena_new(arena, LONGEST_TEXT, sizeof(wchar_t));
}

static const char *narrow(struct arena *arena, const wchar_t *wide)
{
    return *wide ? arena_adopt(arena, wide_to_text(wide)) : NULL;
}

static const char *expand(struct arena *arena, const wchar_t *wide)
{
    wchar_t *expanded = room(arena);
    ExpandEnvironmentStringsW(wide, expanded, LONGEST_TEXT);
    return narrow(arena, expanded);
}

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(text_file_name(path), '.');
    return dot ? dot : "";
}

static const char *bare_name(struct arena *arena, const char *path)
{
    const char *name = text_file_name(path);
    return arena_format(arena, "%.*s", (int)(strlen(name) - strlen(extension_of(name))), name);
}

/* Anything else is a path, which counts from the current folder and is looked for nowhere else. */
static bool is_bare_name(const char *word)
{
    return text_file_name(word) == word && word[strspn(word, ".")];
}

/* The full path also loses final dots and spaces, behind which a batch file could hide. */
static const char *search_path(struct arena *arena, const char *file)
{
    wchar_t *found = wide_in(arena, file), *full = room(arena);
    if (is_bare_name(file)) {
        found = room(arena);
        if (!SearchPathW(NULL, wide_in(arena, file), NULL, LONGEST_TEXT, found, NULL))
            return NULL;
    }
    GetFullPathNameW(found, LONGEST_TEXT, full, NULL);
    return GetFileAttributesW(full) != INVALID_FILE_ATTRIBUTES ? narrow(arena, full) : NULL;
}

static const char *search_with_extensions(struct arena *arena, const char *word)
{
    wchar_t *known = room(arena);
    GetEnvironmentVariableW(L"PATHEXT", known, LONGEST_TEXT);
    const char *list = arena_format(arena, "%s;.lnk", *known ? narrow(arena, known) : ".com;.bat;.cmd");
    const char *found = NULL;
    for (const char *at = list; *at && !found; at += strspn(at, ";")) {
        int length = (int)strcspn(at, ";");
        if (length)
            found = search_path(arena, arena_format(arena, "%s%.*s", word, length, at));
        at += length;
    }
    return found;
}

static const char *read_setting(struct arena *arena, HKEY root, const char *key, const wchar_t *name)
{
    wchar_t *value = room(arena);
    DWORD size = LONGEST_TEXT * sizeof *value;
    /* Without RRF_NOEXPAND this also takes REG_EXPAND_SZ, and expands it. */
    if (RegGetValueW(root, wide_in(arena, key), name, RRF_RT_REG_SZ, NULL, value, &size) != ERROR_SUCCESS)
        return NULL;
    PathUnquoteSpacesW(value);
    return narrow(arena, value);
}

/* Microsoft, "Application Registration": the entry may leave out the extension. */
static const char *search_app_paths(struct arena *arena, const char *word, struct program *program)
{
    const HKEY roots[] = {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE};
    const char *key = arena_format(arena, "Software\\Microsoft\\Windows\\CurrentVersion\\App Paths\\%s%s", word,
                                   text_is_word(extension_of(word), ".exe") ? "" : ".exe");
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        const char *entry = read_setting(arena, roots[i], key, NULL);
        const char *found = entry ? search_path(arena, entry) : NULL;
        if (entry && !found)
            found = search_path(arena, arena_format(arena, "%s.exe", entry));
        if (found) {
            program->path = read_setting(arena, roots[i], key, L"Path");
            return found;
        }
    }
    return NULL;
}

/* A file with no extension comes last: Visual Studio Code has a shell script `code` beside its code.cmd. */
static const char *search(struct arena *arena, const char *word, struct program *program)
{
    bool is_bare = is_bare_name(word);
    const char *found = *extension_of(word) ? search_path(arena, word) : NULL;
    if (!found)
        found = search_path(arena, arena_format(arena, "%s.exe", word));
    if (!found && is_bare)
        found = search_app_paths(arena, word, program);
    if (!found)
        found = search_with_extensions(arena, word);
    if (!found && is_bare)
        found = start_menu_shortcut(arena, word);
    if (!found && is_bare) {
        const char *id = start_menu_app(arena, word);
        found = id ? arena_format(arena, "%s%s", apps_folder, id) : NULL;
    }
    return found ? found : search_path(arena, word);
}

static bool is_advertised(IShellLinkW *link)
{
    IShellLinkDataList *data;
    DWORD flags = 0;
    if (SUCCEEDED(IShellLinkW_QueryInterface(link, &IID_IShellLinkDataList, (void **)&data))) {
        data->lpVtbl->GetFlags(data, &flags);
        data->lpVtbl->Release(data);
    }
    return flags & SLDF_HAS_DARWINID;
}

/* The path of a Windows Installer shortcut is only its icon's, and a shortcut to a shell item has none. */
static void read_shortcut(struct arena *arena, IShellLinkW *link, struct program *program)
{
    wchar_t *target = room(arena), *arguments = room(arena), *folder = room(arena);
    if (is_advertised(link) || IShellLinkW_GetPath(link, target, MAX_PATH, NULL, 0) != S_OK)
        return;
    const char *expanded = expand(arena, target);
    const char *found = expanded ? search_path(arena, expanded) : NULL;
    if (!found)
        return;
    IShellLinkW_GetArguments(link, arguments, LONGEST_TEXT);
    IShellLinkW_GetWorkingDirectory(link, folder, MAX_PATH);
    program->target = found;
    program->arguments = expand(arena, arguments);
    program->folder = expand(arena, folder);
    if (program->folder && !PathIsDirectoryW(wide_in(arena, program->folder)))
        program->folder = NULL;
}

static void follow_shortcut(struct arena *arena, struct program *program)
{
    IShellLinkW *link;
    IPersistFile *file;
    if (FAILED(CoCreateInstance(&CLSID_ShellLink, NULL, CLSCTX_INPROC_SERVER, &IID_IShellLinkW, (void **)&link)))
        return;
    if (SUCCEEDED(IShellLinkW_QueryInterface(link, &IID_IPersistFile, (void **)&file))) {
        if (SUCCEEDED(IPersistFile_Load(file, wide_in(arena, program->target), STGM_READ)))
            read_shortcut(arena, link, program);
        IPersistFile_Release(file);
    }
    IShellLinkW_Release(link);
}

static const char *association(struct arena *arena, const char *type, ASSOCSTR what)
{
    wchar_t *answer = room(arena);
    DWORD size = LONGEST_TEXT;
    ASSOCF flags = ASSOCF_INIT_IGNOREUNKNOWN | (*type == '.' ? 0 : ASSOCF_IS_PROTOCOL);
    if (AssocQueryStringW(flags, what, wide_in(arena, type), NULL, answer, &size) != S_OK)
        return NULL;
    return narrow(arena, answer);
}

/* `type` is an extension or a scheme. A script's handler passes arguments on, and a document's drops them. */
static void describe_shell_item(struct arena *arena, const char *type, struct program *program)
{
    const char *handler = association(arena, type, ASSOCSTR_EXECUTABLE);
    const char *command = association(arena, type, ASSOCSTR_COMMAND);
    program->kind = PROGRAM_SHELL_ITEM;
    program->name = handler ? bare_name(arena, handler) : NULL;
    program->takes_arguments = command && strstr(command, "%*");
}

/* Only a program with windows has a Windows version in the high word (Microsoft, "SHGetFileInfoW function"). */
static bool is_console_program(struct arena *arena, const char *path)
{
    SHFILEINFOW unused = {0};
    DWORD_PTR type = SHGetFileInfoW(wide_in(arena, path), 0, &unused, sizeof unused, SHGFI_EXETYPE);
    return type && !HIWORD(type);
}

static void describe_file(struct arena *arena, struct program *program)
{
    if (text_is_word(extension_of(program->target), ".lnk"))
        follow_shortcut(arena, program);
    const char *extension = extension_of(program->target);
    const wchar_t *wide = wide_in(arena, program->target);
    DWORD unused;
    program->name = bare_name(arena, program->target);
    program->takes_arguments = true;
    if (PathIsDirectoryW(wide)) {
        *program = (struct program){PROGRAM_SHELL_ITEM, program->target, "explorer"};
    } else if (text_is_word(extension, ".bat") || text_is_word(extension, ".cmd")) {
        program->kind = PROGRAM_BATCH_FILE;
        program->has_console = true;
    } else if (text_is_word(extension, ".exe") || text_is_word(extension, ".com") || GetBinaryTypeW(wide, &unused)) {
        program->kind = PROGRAM_EXECUTABLE;
        program->has_console = is_console_program(arena, program->target);
    } else {
        describe_shell_item(arena, *extension ? extension : ".", program);
    }
}

/* One letter before the colon is a drive. */
static size_t scheme_length(const char *word)
{
    size_t length = 0;
    while (isalnum((unsigned char)word[length]) || (word[length] && strchr("+-.", word[length])))
        length++;
    return length > 1 && word[length] == ':' && isalpha((unsigned char)*word) ? length : 0;
}

/* A handler has the URI pasted into its command line, where a quote or a space would begin another argument. */
static const char *escape_uri(struct arena *arena, const char *uri)
{
    struct buffer escaped = {0};
    for (const char *at = uri; *at; at++)
        buffer_printf(&escaped, *at == '"' || (unsigned char)*at <= ' ' ? "%%%02X" : "%c", *at);
    return arena_adopt(arena, buffer_take(&escaped));
}

/* A packaged app's AppUserModelID is NAME_PUBLISHER!APP, with a publisher of 13 characters. */
static const char *packaged_id(const char *word)
{
    const size_t publisher = 13;
    const char *id = _strnicmp(word, apps_folder, strlen(apps_folder)) == 0 ? word + strlen(apps_folder) : word;
    const char *mark = strchr(id, '!');
    bool fits = mark && (size_t)(mark - id) > publisher + 1 && *(mark - publisher - 1) == '_' && !strpbrk(id, "\\/: ");
    return fits ? id : NULL;
}

bool program_find(const char *word, struct program *program, struct arena *arena, struct error *error)
{
    *program = (struct program){.target = word};
    if (!scheme_length(word) && !packaged_id(word))
        program->target = text_blank(word) ? NULL : search(arena, word, program);
    if (!program->target) {
        error_set(error, ERR_LAUNCH_FAILED,
                  "Cannot start '%s': it is no file here or on the PATH, and is not in App Paths or the Start menu.",
                  arena_one_line(arena, word));
        return error_hint(error, "Give its full path, and each of its arguments as a word of its own.");
    }
    const char *target = program->target;
    if (packaged_id(target)) {
        *program = (struct program){PROGRAM_PACKAGED, packaged_id(target), .takes_arguments = true};
    } else if (_strnicmp(target, "shell:", strlen("shell:")) == 0) {
        program->kind = PROGRAM_SHELL_ITEM;
    } else if (scheme_length(target)) {
        describe_shell_item(arena, arena_format(arena, "%.*s", (int)scheme_length(target), target), program);
        program->target = escape_uri(arena, target);
    } else {
        describe_file(arena, program);
    }
    return true;
}
