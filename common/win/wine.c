#include "common/win/wine.h"

#include "common/base/text.h"

#include <windows.h>

/* Linux's numbers on x86-64. */
enum {
    SYSTEM_OPEN = 2,
    SYSTEM_CLOSE = 3,
    SYSTEM_DUP2 = 33,
    SYSTEM_FCNTL = 72,
    OPEN_WRITE_ONLY = 1,
    DUPLICATE_CLOSE_ON_EXEC = 1030,
    STDERR = 2
};

typedef void host_version_function(const char **system, const char **release);

static host_version_function *host_version(void)
{
    return (host_version_function *)(void (*)(void))GetProcAddress(GetModuleHandleW(L"ntdll.dll"),
                                                                   "wine_get_host_version");
}

bool wine_is_host(void)
{
    return host_version() != NULL;
}

/* Wine has no call that reaches a descriptor of the host. Negative on failure, and wherever this cannot be done. */
static long linux_call(long long number, long long first, long long second, long long third)
{
#if defined(__GNUC__) && defined(__x86_64__)
    const char *system = NULL, *release;
    if (wine_is_host())
        host_version()(&system, &release);
    if (text_equal(system, "Linux")) {
        __asm__ volatile("syscall" : "+a"(number) : "D"(first), "S"(second), "d"(third) : "rcx", "r11", "memory");
        return (long)number;
    }
#endif
    (void)number, (void)first, (void)second, (void)third;
    return -1;
}

long wine_hide_stderr(void)
{
    long nowhere = linux_call(SYSTEM_OPEN, (intptr_t)"/dev/null", OPEN_WRITE_ONLY, 0);
    if (nowhere < 0)
        return -1;
    long saved = linux_call(SYSTEM_FCNTL, STDERR, DUPLICATE_CLOSE_ON_EXEC, 0);
    if (saved >= 0)
        linux_call(SYSTEM_DUP2, nowhere, STDERR, 0);
    linux_call(SYSTEM_CLOSE, nowhere, 0, 0);
    return saved;
}

void wine_restore_stderr(long saved)
{
    if (saved >= 0) {
        linux_call(SYSTEM_DUP2, saved, STDERR, 0);
        linux_call(SYSTEM_CLOSE, saved, 0, 0);
    }
}
