G=->a,b{};def g(a,b)end;def f s
`echo '#{s}'|unscramble`end
