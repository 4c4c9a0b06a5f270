/* The names under which a broker and its clients find each other. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>
#include <windows.h>

#define ENDPOINT_SERVICE_NAME L"winapp-ui"

enum {
    ENDPOINT_NAME_SIZE = 320,
    INSTANCE_SIZE = 49
};

/* Why a broker process ended. */
enum broker_exit {
    BROKER_EXIT_STOPPED = 0,
    BROKER_EXIT_FAILED = 1,
    BROKER_EXIT_USAGE = 2,
    BROKER_EXIT_ALREADY_RUNNING = 3, /* another broker serves the session, or is about to */
    BROKER_EXIT_ELEVATED = 4
};

/* The pipe between a client and its starter, by the token that the client chose. */
#define ENDPOINT_STARTER_PIPE L"\\\\.\\pipe\\winapp-starter-%hs"

/* WINAPP_UI_INSTANCE, or "". It becomes part of object and file names, so only plain ones pass. */
bool endpoint_instance(char instance[INSTANCE_SIZE], struct error *error);

void endpoint_pipe_name(const char *user, uint32_t session, wchar_t name[ENDPOINT_NAME_SIZE]);

/*
 * A kernel object of this user, session and instance. The roles: "broker", a mutex that the one broker holds;
 * "start", a mutex for whoever is starting it; "ready", the event that it sets; "stop", the event that stops it;
 * "desktop", the desktop lock.
 */
void endpoint_object_name(const char *role, wchar_t name[ENDPOINT_NAME_SIZE]);
