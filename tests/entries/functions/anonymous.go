import(."fmt";"os/exec")
var n=1
func g(s string)[]byte{m,_:=exec.Command("sh","-c",`echo "`+s+`"|unscramble`).Output();return m}
func(s[]byte){Printf("%s",g(string(s)))}