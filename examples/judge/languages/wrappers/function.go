// Call an entry that is a Go function: PROGRAM [GRID]...
// The source may import anything under any name, so these have names of their own.
package main

import (
	unscrambleFmt "fmt"
	unscrambleIO "io/ioutil"
	unscrambleOS "os"
	unscrambleReflect "reflect"
	unscrambleRuntime "runtime"
)

// UNSCRAMBLE_IMPORTS

// UNSCRAMBLE_HELPERS

var unscrambleFunction = UNSCRAMBLE_FUNCTION

func unscramblePrint(value interface{}) {
	switch moves := value.(type) {
	case nil:
	case []byte:
		unscrambleFmt.Print(string(moves))
	case []rune:
		unscrambleFmt.Print(string(moves))
	case []string:
		for _, move := range moves {
			unscrambleFmt.Print(move)
		}
	default:
		unscrambleFmt.Print(moves)
	}
}

// It names only the frames that are in this file, and so none of the library's.
func unscrambleReport(cause interface{}) {
	unscrambleFmt.Fprintln(unscrambleOS.Stderr, "panic:", cause)
	_, own, _, _ := unscrambleRuntime.Caller(0)
	for depth, found := 0, true; found; depth++ {
		var file string
		var line int
		if _, file, line, found = unscrambleRuntime.Caller(depth); file == own {
			unscrambleFmt.Fprintf(unscrambleOS.Stderr, "\tat entry.go:%d\n", line)
		}
	}
}

// Golfers may end a call with an error.
func unscrambleCall(grid []byte) (endsWell bool) {
	defer func() {
		if !endsWell {
			unscrambleReport(recover())
		}
	}()
	function := unscrambleReflect.ValueOf(unscrambleFunction)
	text := unscrambleReflect.ValueOf(string(grid)).Convert(function.Type().In(0))
	if values := function.Call([]unscrambleReflect.Value{text}); len(values) > 0 {
		unscramblePrint(values[0].Interface())
	}
	return true
}

func main() {
	grid, _ := unscrambleIO.ReadAll(unscrambleOS.Stdin)
	allEndedWell := unscrambleCall(grid)
	for _, path := range unscrambleOS.Args[1:] {
		unscrambleFmt.Print("\x00")
		grid, _ = unscrambleIO.ReadFile(path)
		allEndedWell = unscrambleCall(grid) && allEndedWell
	}
	if !allEndedWell {
		unscrambleOS.Exit(2)
	}
}
