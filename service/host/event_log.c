#include "service/host/event_log.h"

#include "common/win/endpoint.h"
#include "common/win/wide.h"

#include <stdarg.h>
#include <stdlib.h>
#include <wchar.h>

#define SOURCE_KEY L"SYSTEM\\CurrentControlSet\\Services\\EventLog\\Application\\" ENDPOINT_SERVICE_NAME

enum {
    PLAIN_MESSAGE = 1 /* "%1", in service/resources.rc */
};

void event_log(WORD type, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);

    wchar_t *wide = wide_from_text(buffer_text(&text));
    const wchar_t *strings[] = {wide};
    HANDLE source = RegisterEventSourceW(NULL, ENDPOINT_SERVICE_NAME);
    if (source) {
        ReportEventW(source, type, 0, PLAIN_MESSAGE, NULL, 1, 0, strings, NULL);
        DeregisterEventSource(source);
    }
    free(wide);
    buffer_free(&text);
}

bool event_log_register(const wchar_t *program, struct error *error)
{
    const DWORD types = EVENTLOG_ERROR_TYPE | EVENTLOG_WARNING_TYPE | EVENTLOG_INFORMATION_TYPE;
    LSTATUS status = RegSetKeyValueW(HKEY_LOCAL_MACHINE, SOURCE_KEY, L"EventMessageFile", REG_EXPAND_SZ, program,
                                     (DWORD)((wcslen(program) + 1) * sizeof *program));
    if (status == ERROR_SUCCESS)
        status = RegSetKeyValueW(HKEY_LOCAL_MACHINE, SOURCE_KEY, L"TypesSupported", REG_DWORD, &types, sizeof types);
    if (status == ERROR_SUCCESS)
        return true;
    return wide_fail(error, ERR_ACCESS_DENIED, (DWORD)status, "Cannot register the Event Log source");
}

void event_log_unregister(void)
{
    RegDeleteKeyW(HKEY_LOCAL_MACHINE, SOURCE_KEY);
}
