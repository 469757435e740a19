#include "board.h"
#include "shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct board board_target(void)
{
    return board_of("123456789 234567891 345678912 456789123 567891234 "
                    "678912345 789123456 891234567 912345678");
}

struct board board_of(const char *text)
{
    struct board board = {{0}};
    for (int i = 0; i < 81; i++) {
        text += strcspn(text, "0123456789");
        assert_true(*text);
        board.digits[i] = *text++;
    }
    return board;
}

struct board board_after(struct board board, const char *moves)
{
    for (; *moves; moves++) {
        const struct board old = board;
        int row = *moves - '1';
        int column = *moves - 'A';
        assert_non_null(strchr(ALL_MOVES, *moves));
        for (int k = 0; k < 9; k++) {
            if (column < 0)
                board.digits[9 * row + k] = old.digits[9 * row + 8 - k];
            else
                board.digits[9 * k + column] = old.digits[72 - 9 * k + column];
        }
    }
    return board;
}

struct board board_swapped(struct board board, int one, int other)
{
    struct board swapped = board;
    swapped.digits[one] = board.digits[other];
    swapped.digits[other] = board.digits[one];
    return swapped;
}

bool board_is_target(struct board board)
{
    return strcmp(board.digits, board_target().digits) == 0;
}

int boards_load(const char *name, struct board *boards, int *lengths, int room)
{
    char line[200];
    int count = 0;
    snprintf(line, sizeof line, "tests/data/%s.tsv", name);
    FILE *file = fopen(line, "r");
    assert_non_null(file);
    for (; fgets(line, sizeof line, file); count++) {
        assert_true(count < room);
        boards[count] = board_of(line);
        lengths[count] = (int)strtol(line + 81, NULL, 10);
    }
    fclose(file);
    assert_true(count > 0);
    return count;
}

void boards_solve(const char *command, const struct board *boards, int count,
                  int *lengths)
{
    char *input = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&input, &size);
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s\n", boards[i].digits);
    fclose(stream);
    const struct result *result = run(input, "%s", command);
    free(input);
    assert_string_equal(result->err, "");

    int status = 0;
    char *line = result->out;
    for (int i = 0; i < count; i++) {
        size_t length = strcspn(line, "\n");
        assert_int_equal(line[length], '\n');
        line[length] = '\0';
        if (strcmp(line, "-") == 0) {
            lengths[i] = -1;
            status = 1;
        } else {
            lengths[i] = (int)length;
            if (!board_is_target(board_after(boards[i], line)))
                fail_msg("%s does not solve %s", line, boards[i].digits);
        }
        line += length + 1;
    }
    assert_string_equal(line, "");
    assert_int_equal(result->status, status);
}
