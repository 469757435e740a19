/* Solve a batch that is written with one character for each grid. */
#ifndef TEMPLATE_H
#define TEMPLATE_H

#include "shell.h"

/*
 * The grid needs 2I. In the template @ stands for its 81 digits, ^ for those
 * split by commas, and & for its nine rows as strings, split by commas. A ~
 * stands for the same with a newline after each comma.
 */
const struct result *solve_template(const char *template);

#endif
