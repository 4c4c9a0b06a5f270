#include "service/desktop/board.h"

#include "common/win/endpoint.h"

#include <stdlib.h>

static BOOL CALLBACK map_board(INIT_ONCE *once, void *view, void **unused)
{
    (void)once, (void)unused;
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("board", name);
    /* The handle stays open, since the name lasts only as long as one does. */
    HANDLE section = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, sizeof(struct board), name);
    *(void **)view = section ? MapViewOfFile(section, FILE_MAP_WRITE, 0, 0, sizeof(struct board)) : NULL;
    return TRUE;
}

struct board *board(void)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static struct board *shared;
    InitOnceExecuteOnce(&once, map_board, (void *)&shared, NULL);
    /* Without it a worker would type over the person, so it may not run at all. */
    if (!shared)
        abort();
    return shared;
}
