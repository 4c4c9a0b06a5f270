#include "common/win/endpoint.h"

#include "common/win/token.h"
#include "common/win/wide.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

bool endpoint_instance(char instance[INSTANCE_SIZE], struct error *error)
{
    wchar_t *value = wide_environment(L"WINAPP_UI_INSTANCE");
    size_t length = value ? wcslen(value) : 0;
    bool plain =
        !value || (length < INSTANCE_SIZE &&
                   wcsspn(value, L"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") == length);
    /* Pipe and file names ignore case and mutex names do not, so all use one spelling. */
    snprintf(instance, INSTANCE_SIZE, "%ls", value && plain ? _wcslwr(value) : L"");
    free(value);
    if (plain)
        return true;
    return error_set(error, ERR_INVALID_ARGUMENTS,
                     "WINAPP_UI_INSTANCE may hold only letters, digits, '-' and '_', and at most 48 of them.");
}

static void compose(wchar_t *name, const char *space, const char *user, const char *part)
{
    struct error ignored;
    char instance[INSTANCE_SIZE], text[ENDPOINT_NAME_SIZE];
    endpoint_instance(instance, &ignored);
    snprintf(text, sizeof text, "%swinapp-ui-%s-%s%s%s", space, user, part, *instance ? "-" : "", instance);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, name, ENDPOINT_NAME_SIZE);
}

void endpoint_pipe_name(const char *user, uint32_t session, wchar_t name[ENDPOINT_NAME_SIZE])
{
    char number[12];
    snprintf(number, sizeof number, "%u", session);
    compose(name, "\\\\.\\pipe\\", user, number);
}

void endpoint_object_name(const char *role, wchar_t name[ENDPOINT_NAME_SIZE])
{
    compose(name, "Local\\", token_own()->user, role);
}
