# shellcheck shell=bash
# Call an entry that is a function: function.bash SOURCE prints [GRID]...
# The source shares every variable and function with this, so all our names are long.

unscramble_path=$1
unscramble_later_grids=("${@:3}")

# Of the functions that the source has defined, print the one that stands last in it.
unscramble_find_function() {
    local IFS=$'\n' text name found='no function' furthest=0
    local blanks='[[:blank:]]*' start='^(.*[^[:alnum:]_])'
    text=" $(<"$unscramble_path")"
    for name in $(compgen -A function); do
        if [[ $text =~ $start(function$blanks"$name"[^[:alnum:]_]|"$name"$blanks\($blanks\)) ]] &&
            ((${#BASH_REMATCH[1]} > furthest)); then
            furthest=${#BASH_REMATCH[1]}
            found=$name
        fi
    done
    builtin printf %s "$found"
}

# Golfers may end a call with an error, which without eval would end all the calls.
# shellcheck disable=SC2034 # the grid is used within the eval
unscramble_call() {
    IFS='' builtin read -r -d '' unscramble_grid <"$1"
    eval '"$unscramble_name" "$unscramble_grid"' <"$1"
}

set --
# shellcheck source=/dev/null
. "$unscramble_path"
unscramble_name=$(unscramble_find_function)
builtin printf %s "$unscramble_name" >"${unscramble_path%/*}/called"
if [[ $unscramble_name == 'no function' ]]; then
    exit 0
fi

unscramble_call /dev/stdin
unscramble_status=$?
for unscramble_later in "${unscramble_later_grids[@]}"; do
    builtin printf '\0'
    unscramble_call "$unscramble_later"
    unscramble_status=$?
done
exit "$unscramble_status"
