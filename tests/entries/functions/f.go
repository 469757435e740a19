import("os/exec";"strings";"io")
func f(s string)string{c:=exec.Command("unscramble");c.Stdin=io.Reader(strings.NewReader(s));m,_:=c.Output();return string(m)}
