/* Reads a security token into the facts that admission is decided on. */
#pragma once

#include "common/win/admission.h"

#include <windows.h>

bool token_read(HANDLE token, struct token_facts *facts);
bool token_read_process(DWORD pid, struct token_facts *facts);

/* This process's own facts, read once. */
const struct token_facts *token_own(void);

void token_format_sid(PSID sid, char text[SID_TEXT_SIZE]);

/* True if `user` owns the kernel object. Only an administrator can make an object in another's name. */
bool token_owns_object(const char *user, HANDLE object);
