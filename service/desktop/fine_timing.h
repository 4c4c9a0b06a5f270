/* Windows wakes a sleeper on a 15.6 ms tick, and slows a process that shows no window. A gesture cannot have either. */
#pragma once

/* Keeps this process at full speed, and has Windows honour its requests for a finer tick. */
void fine_timing_allow(void);

/* Between these two, waits and clock_now() are good to a millisecond. They nest. */
void fine_timing_begin(void);
void fine_timing_end(void);
