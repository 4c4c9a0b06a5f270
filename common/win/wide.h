/* Where UTF-8 meets Windows: conversion, and comparison by Windows' own case tables. */
#pragma once

#include "common/base/arena.h"

#include <windows.h>

/* All return memory for the caller to free. A lone surrogate becomes U+FFFD. */
wchar_t *wide_from_text(const char *text);
char *wide_to_text(const wchar_t *wide);
char *wide_to_text_counted(const wchar_t *wide, size_t count);

/* Lives as long as the arena. */
wchar_t *wide_in(struct arena *arena, const char *text);

/* Refuses with NULL what UTF-8 cannot carry, so that two different strings never become one. */
char *wide_to_text_exact(const wchar_t *wide);

/* NULL when the variable is not set. */
wchar_t *wide_environment(const wchar_t *name);

/* Both ignore case, and take NULL for the empty string. */
bool wide_texts_match(const char *a, const char *b);
bool wide_text_contains(const char *text, const char *part);

/*
 * Fills `error` with "`what`: the system's words (number)". Takes a Win32 error or an HRESULT. Returns false.
 * `what` is traced, so in the broker and its workers it must keep to the rules of common/win/trace.h.
 */
bool wide_fail(struct error *error, enum error_code code, DWORD native, const char *what);
