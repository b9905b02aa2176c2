#ifndef BENCH_READING_H
#define BENCH_READING_H

/* Times the readers beside their peers on a million faces, and prints the table. */
void print_reading_table(void);

#endif
