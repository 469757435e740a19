/*
 * golf.c written out in full. It prints the same moves; README.md explains how.
 *
 * SPDX-License-Identifier: MIT
 */
#include <stdio.h>

enum { MOVES_START = 99, GIVE_UP = 1 << 23 };

/* Reverse nine bytes that stand `step` apart. */
static void reverse(char *low, int step)
{
    for (char *high = low + 8 * step; low < high; low += step, high -= step) {
        char digit = *low;
        *low = *high;
        *high = digit;
    }
}

int main(void)
{
    static char text[2 * GIVE_UP]; /* the input as read, and then the moves */
    int last = MOVES_START - 1;
    int cell = 0;
    int step = 1; /* between columns; 10 is between rows */
    int scan = 1; /* counts down while cells are right */
    if (fread(text, 1, MOVES_START - 1, stdin) == 0)
        return 1;
    for (; scan > 0; scan--) {
        if (last % 85 % 4 == 0) {      /* between cycles, try the next cell */
            cell = scan % 81 * 10 / 9; /* this steps over the newlines */
            if (text[cell] == cell % 9 + '1')
                continue;
        }
        if (last == GIVE_UP)
            return 0; /* here golf.c prints from past its last move */
        int line = cell / step % 10; /* its column or its row, by turns */
        text[++last] = (char)(line + (step == 1 ? 'A' : '1'));
        scan = last - 4; /* golf.c counts down for each of four swaps too */
        reverse(text + line * step, 11 - step);
        step = 11 - step;
    }
    return fputs(text + MOVES_START, stdout) < 0;
}
