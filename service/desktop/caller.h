/* Who a client acts for, when it names no owner. */
#pragma once

#include "service/desktop/process.h"

/* Its parent, or whoever called the npm shim that is its parent. False as for process_parent(). */
bool caller_of(DWORD client_pid, struct process_id *caller);
