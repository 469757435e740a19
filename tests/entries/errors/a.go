package main
func f(n int)int{if n>0{return f(n-1)};return 1/n}
func main(){f(60)}
