#define _CRT_RAND_S
#include "client/output/file_system.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static const char verbatim_prefix[] = "\\\\?\\";

/* The \\?\ form is not bound by MAX_PATH (Microsoft, "Maximum Path Length Limitation"). */
static wchar_t *native_path(const char *path)
{
    if (text_starts_with(path, verbatim_prefix))
        return wide_from_text(path);
    bool is_share = text_starts_with(path, "\\\\");
    char *text = text_format("%s%s%s", verbatim_prefix, is_share ? "UNC" : "", path + is_share);
    wchar_t *wide = wide_from_text(text);
    free(text);
    return wide;
}

static bool fail_unwritable(const char *path, DWORD cause, struct error *error)
{
    char *what = text_format("Cannot write '%s'", path);
    wide_fail(error, ERR_OUTPUT_UNWRITABLE, cause, what);
    free(what);
    return error_hint(error, "Name a file in a folder that you can write to, and that no program holds open.");
}

bool file_fail_exists(const char *path, struct error *error)
{
    error_set(error, ERR_OUTPUT_EXISTS, "'%s' already exists.", path);
    return error_hint(error, "Choose another --output, or add --overwrite.");
}

/* For the caller to free. It is empty if there is none, and `name` is its last part or NULL. */
static wchar_t *resolve(const char *path, wchar_t **name)
{
    wchar_t *given = wide_from_text(path);
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = memory_new((size_t)size + 1, sizeof *full);
    *name = NULL;
    if (size)
        GetFullPathNameW(given, size, full, name);
    free(given);
    return full;
}

char *file_absolute_path(const char *path)
{
    wchar_t *name, *full = resolve(path, &name);
    size_t length = wcslen(full);
    if (length > sizeof "C:" && full[length - 1] == L'\\')
        full[length - 1] = L'\0';
    char *text = length ? wide_to_text(full) : text_copy(path);
    free(full);
    return text;
}

static bool matches_a_file(const char *pattern)
{
    WIN32_FIND_DATAW entry;
    wchar_t *native = native_path(pattern);
    HANDLE search = FindFirstFileW(native, &entry);
    free(native);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    bool found;
    do
        found = !(entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    while (!found && FindNextFileW(search, &entry));
    FindClose(search);
    return found;
}

bool file_name_is_taken(const char *path)
{
    char *with_extension = text_format("%s.*", path);
    bool taken = matches_a_file(path) || matches_a_file(with_extension);
    free(with_extension);
    return taken;
}

char *file_full_path(const char *path, struct error *error)
{
    wchar_t *name, *full = resolve(path, &name);
    /* A device such as NUL has no file part, and a colon would name a stream of another file. */
    bool ordinary = name && !wcspbrk(name, L":*?\"<>|") && wcsncmp(full, L"\\\\.\\", 4) != 0;
    char *text = NULL;
    if (ordinary)
        text = wide_to_text(full);
    else
        fail_unwritable(path, ERROR_INVALID_NAME, error);
    free(full);
    return text;
}

void file_unique_name(char name[FILE_UNIQUE_SIZE])
{
    for (size_t at = 0; at + 1 < FILE_UNIQUE_SIZE; at += 8) {
        unsigned random = 0;
        rand_s(&random);
        snprintf(name + at, FILE_UNIQUE_SIZE - at, "%08x", random);
    }
}

bool file_exists(const char *path)
{
    wchar_t *native = native_path(path);
    bool exists = GetFileAttributesW(native) != INVALID_FILE_ATTRIBUTES;
    free(native);
    return exists;
}

static DWORD make_folder(const wchar_t *path)
{
    if (!CreateDirectoryW(path, NULL))
        return GetLastError();
    return ERROR_SUCCESS;
}

static DWORD make_parents(wchar_t *path)
{
    wchar_t *separator = wcsrchr(path, L'\\');
    if (!separator || separator == path || separator[-1] == L':')
        return ERROR_SUCCESS;
    DWORD result = ERROR_SUCCESS;
    *separator = L'\0';
    if (GetFileAttributesW(path) == INVALID_FILE_ATTRIBUTES)
        result = make_folder(path);
    if (result == ERROR_PATH_NOT_FOUND) {
        result = make_parents(path);
        if (result == ERROR_SUCCESS)
            result = make_folder(path);
    }
    *separator = L'\\';
    return result == ERROR_ALREADY_EXISTS ? ERROR_SUCCESS : result;
}

bool file_make_parents(const char *path, struct error *error)
{
    wchar_t *native = native_path(path);
    DWORD result = make_parents(native);
    free(native);
    if (result != ERROR_SUCCESS)
        return fail_unwritable(path, result, error);
    return true;
}

/* Beside the file, because only a rename within one volume is atomic. */
static wchar_t *staging_path(const char *path)
{
    char unique[FILE_UNIQUE_SIZE];
    file_unique_name(unique);
    char *text = text_format("%.*s\\%s.tmp", (int)(strrchr(path, '\\') - path), path, unique);
    wchar_t *native = native_path(text);
    free(text);
    return native;
}

static DWORD try_open(const wchar_t *path, DWORD disposition, DWORD flags)
{
    HANDLE file = CreateFileW(path, GENERIC_WRITE | DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, disposition, flags, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError();
    CloseHandle(file);
    return ERROR_SUCCESS;
}

bool file_check_writable(const char *path, struct error *error)
{
    wchar_t *native = native_path(path), *staging = staging_path(path);
    DWORD result = make_parents(native);
    if (result == ERROR_SUCCESS)
        result = try_open(native, OPEN_EXISTING, 0);
    if (result == ERROR_SUCCESS || result == ERROR_FILE_NOT_FOUND)
        result = try_open(staging, CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    free(staging);
    free(native);
    if (result != ERROR_SUCCESS)
        return fail_unwritable(path, result, error);
    return true;
}

HANDLE file_open(const char *path, DWORD disposition, struct error *error)
{
    wchar_t *native = native_path(path);
    HANDLE file = CreateFileW(native, GENERIC_WRITE, FILE_SHARE_READ, NULL, disposition, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        fail_unwritable(path, GetLastError(), error);
        file = NULL;
    }
    free(native);
    return file;
}

static DWORD write_at(HANDLE file, ULONGLONG offset, const void *bytes, size_t size)
{
    OVERLAPPED position = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD written;
    if (!WriteFile(file, bytes, (DWORD)size, &written, &position))
        return GetLastError();
    return written == size ? ERROR_SUCCESS : ERROR_DISK_FULL;
}

bool file_write_at(HANDLE file, const char *path, ULONGLONG offset, const struct buffer *bytes, ULONGLONG intact,
                   struct error *error)
{
    DWORD result = write_at(file, offset, bytes->data, bytes->size);
    if (result == ERROR_SUCCESS)
        return true;
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)intact};
    SetFileInformationByHandle(file, FileEndOfFileInfo, &end, sizeof end);
    return fail_unwritable(path, result, error);
}

static bool report(DWORD result, const char *path, struct error *error)
{
    if (result == ERROR_ALREADY_EXISTS || result == ERROR_FILE_EXISTS)
        return file_fail_exists(path, error);
    if (result != ERROR_SUCCESS)
        return fail_unwritable(path, result, error);
    return true;
}

/* A virus scanner or the indexer opens each new file for a moment, and nothing signals when it lets go. */
static DWORD move(const wchar_t *from, const wchar_t *to, DWORD flags)
{
    enum {
        LONGEST_PAUSE_MS = 512
    };
    for (DWORD pause = 1;; pause *= 2) {
        if (MoveFileExW(from, to, flags))
            return ERROR_SUCCESS;
        DWORD result = GetLastError();
        if ((result != ERROR_SHARING_VIOLATION && result != ERROR_ACCESS_DENIED) || pause > LONGEST_PAUSE_MS)
            return result;
        Sleep(pause);
    }
}

bool file_draft_write(struct file_draft *draft, ULONGLONG offset, const void *bytes, size_t size, struct error *error)
{
    if (!draft->staging) {
        draft->staging = staging_path(draft->path);
        draft->file = CreateFileW(draft->staging, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    }
    if (draft->file == INVALID_HANDLE_VALUE)
        return fail_unwritable(draft->path, GetLastError(), error);
    draft->size = offset + size;
    return report(write_at(draft->file, offset, bytes, size), draft->path, error);
}

static void close_draft(struct file_draft *draft)
{
    if (draft->file && draft->file != INVALID_HANDLE_VALUE)
        CloseHandle(draft->file);
    draft->file = NULL;
}

void file_draft_discard(struct file_draft *draft)
{
    close_draft(draft);
    if (draft->staging)
        DeleteFileW(draft->staging);
    free(draft->staging);
    *draft = (struct file_draft){draft->path};
}

bool file_draft_finish(struct file_draft *draft, bool replace, struct error *error)
{
    wchar_t *native = native_path(draft->path);
    close_draft(draft);
    DWORD result = move(draft->staging, native, replace ? MOVEFILE_REPLACE_EXISTING : 0);
    free(native);
    return report(result, draft->path, error);
}

bool file_put(const char *path, const void *bytes, size_t size, bool replace, struct error *error)
{
    struct file_draft draft = {path};
    bool written = file_draft_write(&draft, 0, bytes, size, error);
    if (written)
        written = file_draft_finish(&draft, replace, error);
    file_draft_discard(&draft);
    return written;
}

bool file_move(const char *from, const char *to, struct error *error)
{
    wchar_t *native_from = native_path(from), *native_to = native_path(to);
    DWORD result = move(native_from, native_to, 0);
    free(native_from);
    free(native_to);
    return report(result, to, error);
}
