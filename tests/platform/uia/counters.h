/* What the UI Automation stand-in counts in each process. A test opens the block by PID and may keep it past exit. */
#pragma once

#include <stdio.h>
#include <windows.h>

struct uia_counters {
    volatile LONG round_trips;     /* requests sent to an application's UI thread */
    volatile LONG live_references; /* references to client objects that have not been released */
    volatile LONG elements;        /* elements that this process's providers were made to produce */
};

/* NULL if the process has not loaded the stand-in, unless `create` is set. Release with UnmapViewOfFile(). */
static inline struct uia_counters *uia_counters_open(DWORD pid, BOOL create)
{
    wchar_t name[64];
    swprintf(name, 64, L"Local\\uia-stand-in-counters-%lu", pid);
    HANDLE block = create ? CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, 4096, name)
                          : OpenFileMappingW(FILE_MAP_WRITE, FALSE, name);
    struct uia_counters *counters = block ? MapViewOfFile(block, FILE_MAP_WRITE, 0, 0, 0) : NULL;
    if (block && !create) /* The name lasts as long as its creator's handle. */
        CloseHandle(block);
    return counters;
}
