/* What tells the client to stop: Ctrl+C, the closing of its console, or its standard input. */
#pragma once

#include <windows.h>

/* Returns the event that they set. Call it once. */
HANDLE interrupt_listen(void);

/* From now on a line, or the end of the input, interrupts too. Does nothing if the input is a console. */
void interrupt_on_input(void);
