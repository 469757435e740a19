#include "template.h"

#include "board.h"

#include <stdio.h>

static void write_grid(FILE *file, char form)
{
    const struct board board = board_after(board_target(), "I2");
    if (form == '@')
        fputs(board.digits, file);
    for (int cell = 0; form == '^' && cell < 81; cell++)
        fprintf(file, cell ? ",%c" : "%c", board.digits[cell]);
    for (int row = 0; (form == '&' || form == '~') && row < 9; row++)
        fprintf(file, "%s%s\"%.9s\"", row ? "," : "",
                row && form == '~' ? "\n" : "", board.digits + 9 * row);
}

const struct result *solve_template(const char *template)
{
    char text[4096];
    FILE *file = fmemopen(text, sizeof text, "w");
    for (const char *at = template; *at; at++) {
        if (*at == '@' || *at == '^' || *at == '&' || *at == '~')
            write_grid(file, *at);
        else
            fputc(*at, file);
    }
    fclose(file);
    return run(text, "unscramble --batch");
}
