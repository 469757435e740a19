/*
 * Where the function is, in a source that is to be compiled. C, C++, Java, Go
 * and Rust look alike from afar: a list of *items*, each ended by a semicolon
 * or a body in braces. So one scanner serves them all. It looks inside no
 * brackets, and leaves it to the compiler to say whether the source makes
 * sense.
 */
#include "private.h"

#include <ctype.h>
#include <string.h>

/* ==== Tokens ============================================================== */

/*
 * A word, a literal, a bracket with all that it holds, or one other character.
 */
struct token {
    const char *start, *end; /* the same, at the end of the source */
    bool starts_line;
};

static bool is_in_word(char character)
{
    return isalnum((unsigned char)character) || character == '_' ||
           character == '$' || (unsigned char)character > 0x7F;
}

/* Past the first `closing`, or else at the end. */
static const char *after_text(const char *at, const char *closing)
{
    while (*at && !starts_with(at, closing))
        at++;
    return *at ? at + strlen(closing) : at;
}

/* The same for one character, which a backslash can escape. */
static const char *after_unescaped(const char *at, char closing)
{
    for (; *at && *at != closing; at++)
        if (*at == '\\' && at[1])
            at++;
    return *at ? at + 1 : at;
}

/* Past blanks, remarks and the preprocessor's lines. Rust's #[...] is code. */
static const char *after_gap(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (starts_with(at, "/*"))
            at = after_text(at + strlen("/*"), "*/");
        else if (starts_with(at, "//"))
            at = after_text(at, "\n");
        else if (*at == '#' && at[1] != '[' && at[1] != '!')
            at = after_unescaped(at, '\n');
        else
            return at;
    }
}

/* In 'a', but not in Rust's &'a str, the quote after a word closes it. */
static bool starts_lifetime(const struct syntax *syntax, const char *at)
{
    if (!syntax->has_lifetimes || !is_in_word(at[1]))
        return false;
    for (at++; is_in_word(*at);)
        at++;
    return *at != '\'';
}

/* Past a word, a literal or one character. */
static const char *after_atom(const struct syntax *syntax, const char *at)
{
    if (*at == '"' || (*at == '\'' && !starts_lifetime(syntax, at)))
        return after_unescaped(at + 1, *at);
    if (*at == '`')
        return after_text(at + 1, "`");
    if (!is_in_word(*at))
        return *at ? at + 1 : at;
    while (is_in_word(*at))
        at++;
    return at;
}

/* Only its own kind is counted, since a golfer's macro may open another. */
static const char *after_brackets(const struct syntax *syntax, const char *at)
{
    int opening = (unsigned char)*at;
    int closing = opening == '(' ? ')' : opening == '[' ? ']' : '}';
    size_t depth = 0;
    for (; *at; at = after_gap(after_atom(syntax, at))) {
        if (*at == opening)
            depth++;
        if (*at == closing && --depth == 0)
            return at + 1;
    }
    return at;
}

static struct token token_after(const struct syntax *syntax, const char *at)
{
    const char *start = after_gap(at);
    bool opens = *start && strchr("([{", *start);
    return (struct token){.start = start,
                          .end = opens ? after_brackets(syntax, start)
                                       : after_atom(syntax, start),
                          .starts_line =
                              memchr(at, '\n', (size_t)(start - at)) != NULL};
}

static bool token_is_word(struct token token)
{
    return is_in_word(*token.start);
}

/* `words` has spaces between them. */
static bool token_is(struct token token, const char *words)
{
    size_t size = (size_t)(token.end - token.start);
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == size && strncmp(words, token.start, size) == 0)
            return true;
        words += length + strspn(words + length, " ");
    }
    return false;
}

/* Whether a line could end with it, and leave nothing unfinished. */
static bool token_may_end_line(struct token token)
{
    return token_is_word(token) || token.end - token.start > 1;
}

/* ==== Lambdas ============================================================= */

static bool starts_lambda(const struct syntax *syntax, struct token token)
{
    const char *next = after_gap(token.end);
    switch (syntax->lambda) {
    case BRACKET_LAMBDA:
        return *token.start == '[' && token.start[1] != '[';
    case ARROW_LAMBDA:
        return starts_with(next, "->");
    case BAR_LAMBDA:
        return *token.start == '|' || token_is(token, "move");
    case FUNC_LAMBDA: /* but `func (r T) name(` starts a method */
        if (!token_is(token, "func") || *next != '(')
            return false;
        token = token_after(syntax, token_after(syntax, next).end);
        return !token_is_word(token) || *after_gap(token.end) != '(';
    default:
        return false;
    }
}

/* A helper may follow it, after a semicolon, a body or the end of a line. */
static const char *lambda_end(const struct syntax *syntax, struct token token)
{
    for (;;) {
        struct token next = token_after(syntax, token.end);
        bool is_after_pause = *token.start == '{' ||
                              (next.starts_line && token_may_end_line(token));
        if (!*next.start || *next.start == ';' ||
            (is_after_pause && token_is_word(next) &&
             !token_is(next, "else as")))
            return token.end;
        token = next;
    }
}

/* ==== Items =============================================================== */

/* A bracket after one of these is no list of parameters. */
#define NO_NAMES                                                               \
    "char int long short signed unsigned void const decltype operator "        \
    "__attribute__ if for while switch func var type pub"

struct scan {
    const struct syntax *syntax;
    struct outline outline;
    struct token declared; /* the last name that had parameters */
    bool has_main;
};

static bool ends_item(const struct syntax *syntax, struct token token,
                      struct token next)
{
    return !*next.start || *token.start == ';' || *token.start == '}' ||
           (syntax->lines_end_items && next.starts_line &&
            token_may_end_line(token));
}

static void scan_define(struct scan *scan, struct token name)
{
    scan->outline.name = (struct stretch){name.start, name.end};
    if (token_is(name, "main"))
        scan->has_main = true;
}

/*
 * Return its end. A function's name is the first word that has parameters, or
 * that a lambda is assigned to. In old C, declarations stand between that name
 * and the body, which then seems an item by itself.
 */
static const char *scan_item(struct scan *scan, struct token token)
{
    const struct syntax *syntax = scan->syntax;
    struct token previous = {.start = "", .end = ""};
    bool has_name = *token.start == '{' && scan->declared.start;
    bool has_value = false;
    for (;;) {
        struct token next = token_after(syntax, token.end);
        if (*token.start == '{' && !has_value) {
            if (has_name)
                scan_define(scan, scan->declared);
            return token.end;
        }
        if (*token.start == '=' && !has_name) {
            has_value = true;
            if (token_is_word(previous) && starts_lambda(syntax, next))
                scan_define(scan, previous);
        }
        if (!has_name && !has_value && token_is_word(token) &&
            !token_is(token, NO_NAMES) &&
            (*next.start == '(' || token_is(previous, "fn func"))) {
            has_name = true;
            scan->declared = token;
        }
        if (ends_item(syntax, token, next))
            return token.end;
        previous = token;
        token = next;
    }
}

/* Take the item that starts with this token, and return its end. */
static const char *scan_step(struct scan *scan, struct token token)
{
    struct outline *outline = &scan->outline;
    if (starts_lambda(scan->syntax, token)) {
        outline->lambda =
            (struct stretch){token.start, lambda_end(scan->syntax, token)};
        const char *next = after_gap(outline->lambda.end);
        outline->after_lambda = *next == ';' ? next + 1 : outline->lambda.end;
        return outline->after_lambda;
    }
    const char *end = scan_item(scan, token);
    if (token_is(token, "package import") && !outline->lambda.start) {
        outline->imports.end = end;
        if (token_is(token, "package"))
            outline->imports.start = end;
    }
    return end;
}

/* False if it has no function, or else has a main. */
bool outline_find(struct outline *outline, const struct syntax *syntax,
                  const char *source)
{
    const char *code = after_mark(source) + shebang_size(source);
    struct scan scan = {.syntax = syntax, .outline = {.imports = {code, code}}};
    struct token token = token_after(syntax, code);
    while (*token.start)
        token = token_after(syntax, scan_step(&scan, token));
    *outline = scan.outline;
    return !scan.has_main && (outline->lambda.start || outline->name.start);
}
