// Call an entry that is a C++ function: PROGRAM [GRID]...
// Nearly all of this comes before the source, where its macros cannot reach.
#include <cstdio>
#include <iostream>
#include <string>
#include <type_traits>

namespace unscramble_judge
{
inline char **later_grids;

inline std::string read_grid(const char *path)
{
    std::string grid(90, '\0');
    std::FILE *file = std::fopen(path, "r");
    grid.resize(std::fread(grid.data(), 1, grid.size(), file));
    std::fclose(file);
    return grid;
}

// A number is what a function that prints returns by the way.
template <class Value> void print(const Value &value)
{
    if constexpr (std::is_pointer_v<Value>) {
        std::cout << (value ? value : "");
    } else if constexpr (!std::is_arithmetic_v<Value> &&
                         !std::is_base_of_v<std::ostream, Value>) {
        for (const auto &item : value)
            std::cout << item;
    }
}

template <class Function, class... Text>
void call_with(Function &function, Text &&...text)
{
    if constexpr (std::is_void_v<decltype(function(text...))>)
        function(text...);
    else
        print(function(text...));
}

template <class Function> void call(Function &function, std::string grid)
{
    if constexpr (std::is_invocable_v<Function &, std::string &>)
        call_with(function, grid);
    else if constexpr (std::is_invocable_v<Function &>)
        call_with(function);
    else
        call_with(function, grid.data());
}

// Golfers may end a call with an error.
template <class Function> void call_each(Function function)
{
    for (const char *path = "/dev/stdin"; path; path = *later_grids++) {
        try {
            call(function, read_grid(path));
        } catch (...) {
            if (!*later_grids)
                throw;
        }
        std::cout.flush();
        if (*later_grids && std::freopen(*later_grids, "r", stdin))
            std::putchar('\0');
        std::fflush(stdout);
        std::cin.clear();
    }
}
} // namespace unscramble_judge

void unscramble_start();

int main(int, char **arguments)
{
    unscramble_judge::later_grids = arguments + 1;
    unscramble_start();
}

// UNSCRAMBLE_HELPERS

void unscramble_start()
{
    unscramble_judge::call_each(UNSCRAMBLE_FUNCTION);
}
