<?php

// Call an entry that is a function: function.php SOURCE returns|prints [GRID]...
// Or only parse it: function.php SOURCE parses

namespace UnscrambleJudge;

const ANONYMOUS = '/\b(static\s+)?(fn|function)\s*&?\s*\(/i';
const NAMED = '/\bfunction\s*&?\s*(\w+)|\$(\w+)\s*=\s*(?:static\s+)?(?:fn|function)\b/i';

function parses(string $code): bool
{
    try {
        eval("if (false) { $code\n}");
        return true;
    } catch (\ParseError $error) {
        return false;
    }
}

// Without its #! line and its tags, but with each line where it was.
function codeOf(string $source): string
{
    $opening = '/^(\xEF\xBB\xBF)?(#!.*)?(\s*)(<\?(php)?)?/';
    return preg_replace([$opening, '/\?>\s*$/'], ['$3', ''], $source) . "\n;";
}

// A function that stands alone is returned. Only the parser can tell where one starts.
function withReturn(string $code): string
{
    preg_match_all(ANONYMOUS, $code, $matches, PREG_OFFSET_CAPTURE);
    foreach (array_column($matches[0], 1) as $start) {
        $changed = substr_replace($code, 'return ', $start, 0);
        if (parses(substr($code, 0, $start)) && parses($changed)) {
            return $changed;
        }
    }
    return $code;
}

// The name and the code of the source's last expression, or else of its last function.
function functionIn(string $path, $value): array
{
    if ($value instanceof \Closure) {
        return ['the last expression', $value];
    }
    preg_match_all(NAMED, file_get_contents($path), $matches, PREG_SET_ORDER);
    foreach (array_reverse($matches) as $match) {
        $code = isset($match[2]) ? $GLOBALS[$match[2]] ?? null : $match[1];
        if (is_callable($code)) {
            return [isset($match[2]) ? '$' . $match[2] : $match[1], $code];
        }
    }
    return ['no function', null];
}

// Golfers may end a call with an error.
function endsWell(callable $code, string $grid, string $mode): bool
{
    try {
        $moves = $code($grid);
        if ($mode === 'returns') {
            foreach (is_iterable($moves) ? $moves : [$moves] as $move) {
                echo $move;
            }
        }
        return true;
    } catch (\Throwable $error) {
        fwrite(STDERR, "$error\n");
        return false;
    }
}

// The run's own copy is changed, so that errors name it.
function prepare(string $path, string $mode): string
{
    $code = withReturn(codeOf(file_get_contents($path)));
    if ($mode === 'parses' && parses($code)) {
        exit(0);
    }
    file_put_contents($path, "<?php $code");
    return $path;
}

function callEach(array $arguments, $value): int
{
    [, $path, $mode] = $arguments;
    [$name, $code] = functionIn($path, $value);
    file_put_contents(dirname($path) . '/called', $name);
    if (!$code) {
        return 0;
    }
    $allEndedWell = endsWell($code, stream_get_contents(STDIN), $mode);
    foreach (array_slice($arguments, 3) as $later) {
        echo "\0";
        $allEndedWell = endsWell($code, file_get_contents($later), $mode) && $allEndedWell;
    }
    return $allEndedWell ? 0 : 255;
}

// The source is included here, so that its variables are global.
exit(callEach($_SERVER['argv'], include prepare($argv[1], $argv[2])));
