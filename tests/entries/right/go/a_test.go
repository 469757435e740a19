package main
import(."os";"os/exec")
func main(){c:=exec.Command("unscramble");c.Stdin=Stdin;c.Stdout=Stdout;c.Run()}
