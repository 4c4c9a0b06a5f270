/* A worker's control thread, which reads its requests and always answers. */
#pragma once

#include <windows.h>

/* Serve until the input ends or `shutdown` comes, and return the exit code without waiting for stuck threads. */
int worker_serve_standalone(HANDLE in, HANDLE out);
int worker_serve_broker(HANDLE in, HANDLE out);
