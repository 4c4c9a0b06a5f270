/* A process and its descendants, followed as they come and go. */
#pragma once

#include "service/desktop/process.h"

/* Starts zeroed. */
struct kin {
    struct kin_entry *entries; /* every process that has been looked at; the founder is first */
    size_t count, capacity;
};

void kin_found(struct kin *kin, DWORD pid);
bool kin_has(struct kin *kin, DWORD pid);

/* Looks through the session for new members. A launcher's child is lost if the launcher goes unseen. */
void kin_gather(struct kin *kin);

bool kin_running(const struct kin *kin);

/* STILL_ACTIVE while the founder runs. */
DWORD kin_exit_code(const struct kin *kin);

/* The processor time that they had all used at the last kin_gather(). */
int64_t kin_busy_ms(const struct kin *kin);

void kin_free(struct kin *kin);
