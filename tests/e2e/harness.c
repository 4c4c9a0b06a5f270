/* A private instance and folder for each test. */
#include "tests/e2e/harness.h"

#include <shellapi.h>

static void **kept;
static size_t kept_count, kept_capacity;
static const char *folder;

void *harness_keep(void *block)
{
    kept = memory_grow(kept, kept_count, &kept_capacity, sizeof *kept);
    return kept[kept_count++] = block;
}

const char *harness_format(const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return harness_keep(buffer_take(&text));
}

wchar_t *harness_wide(const char *text)
{
    return harness_keep(wide_from_text(text));
}

const char *harness_path(const char *name)
{
    return harness_format("%s\\%s", folder, name);
}

const char *harness_state_folder(void)
{
    return harness_path("state");
}

const char *harness_program(const char *name)
{
    wchar_t path[4096];
    GetModuleFileNameW(NULL, path, (DWORD)COUNT_OF(path));
    *wcsrchr(path, L'\\') = L'\0';
    *wcsrchr(path, L'\\') = L'\0';
    return harness_format("%s\\%s", (char *)harness_keep(wide_to_text(path)), name);
}

const char *harness_read_file(const char *path, size_t *size)
{
    HANDLE file = CreateFileW(harness_wide(path), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD length = GetFileSize(file, NULL);
    char *content = harness_keep(memory_new((size_t)length + 1, 1));
    assert_true(ReadFile(file, content, length, &length, NULL));
    CloseHandle(file);
    if (size)
        *size = length;
    return content;
}

bool harness_process_alive(DWORD pid)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, pid);
    if (!process)
        return false;
    bool alive = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return alive;
}

cJSON *broker_status(void)
{
    struct child *status = ui("broker", "status", "--json");
    return status->exit_code == 0 ? status->json : NULL;
}

int harness_setup(void **state)
{
    static unsigned serial;
    (void)state;
    wchar_t temporary[MAX_PATH + 1];
    GetTempPathW((DWORD)COUNT_OF(temporary), temporary);
    const char *instance = harness_format("test-%lu-%lld-%u", GetCurrentProcessId(), (long long)clock_now(), ++serial);
    folder = harness_format("%swinapp-ui-%s", (char *)harness_keep(wide_to_text(temporary)), instance);
    SetEnvironmentVariableW(L"WINAPP_UI_INSTANCE", harness_wide(instance));
    SetEnvironmentVariableW(L"WINAPP_UI_STATE_DIR", harness_wide(harness_state_folder()));
    SetEnvironmentVariableW(L"WINAPP_UI_OWNER_ID", NULL);
    SetEnvironmentVariableW(L"WINAPP_UI_WORKFLOW_ID", NULL);
    SetEnvironmentVariableW(L"WINAPP_UI_QUEUE_TIMEOUT", NULL);
    /* Children inherit "ignore Ctrl+C", which a shell sets for background jobs. */
    SetConsoleCtrlHandler(NULL, FALSE);
    if (!CreateDirectoryW(harness_wide(folder), NULL))
        return -1;
    if (getenv("WINAPP_TEST_IN_PROCESS")) {
        child_start(harness_program("winapp-broker.exe"), ARGS("run", "--in-process"), NULL);
        WAIT_UNTIL(broker_status());
    }
    return 0;
}

int harness_teardown(void **state)
{
    (void)state;
    /* Clients go first, or one could start the broker again. */
    child_release_all();
    ui("broker", "stop");
    child_release_all();

    wchar_t *paths = harness_wide(harness_format("%s?", folder));
    paths[wcslen(paths) - 1] = L'\0'; /* the list ends with two NULs */
    SHFILEOPSTRUCTW removal = {.wFunc = FO_DELETE, .pFrom = paths, .fFlags = FOF_NO_UI};
    SHFileOperationW(&removal);
    while (kept_count)
        free(kept[--kept_count]);
    return 0;
}
