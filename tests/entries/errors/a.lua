function f(n)return 1+(n>0 and f(n-1)or nosuch())end f(60)
