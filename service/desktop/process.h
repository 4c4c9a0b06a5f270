/* Facts about other processes. None of these calls can block on one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

/* Windows reuses PIDs; a PID with its start time names one process for good. */
struct process_id {
    DWORD pid;
    uint64_t started; /* a FILETIME; 0 where the process cannot be opened */
};

struct process_entry {
    DWORD pid;
    char *name;      /* without ".exe" */
    int64_t busy_ms; /* the processor time that it has used */
};

struct process_list {
    struct process_entry *items;
    size_t count;
};

uint64_t process_ticks(FILETIME time);
uint64_t process_start_time(HANDLE process);

/* False once the process has exited. */
bool process_identify(DWORD pid, struct process_id *id);
bool process_same(struct process_id a, struct process_id b);
bool process_alive(struct process_id id);

/* NULL unless that very process can be opened. Adds the rights to query it and wait for it. */
HANDLE process_open(struct process_id id, DWORD access);

/* The parent, which may have exited. False if it cannot be read, or if its PID has been reused. */
bool process_parent(DWORD pid, struct process_id *parent);

/* For the caller to free; NULL if unreadable. */
char *process_path(DWORD pid);
char *process_name(DWORD pid);
char *process_command_line(DWORD pid);

/* Whether `name` is that executable's full path or its file name, with or without ".exe". Case does not count. */
bool process_is_named(const char *path, const char *name);

/* A part of Windows that runs on behalf of many programs, such as Explorer or Windows Terminal. */
bool process_is_shared_host(DWORD pid);

/* The processes of this session. */
struct process_list process_list(void);
void process_list_free(struct process_list *list);

/* Windows silently drops input and messages sent to a process of higher integrity than ours. */
bool process_outranks_us(DWORD pid);
