def f s
g s,1 end
def g(s,n)`echo '#{s}'|unscramble` end
