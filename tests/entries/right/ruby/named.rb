def g(a,b)end
f=->s{`echo '#{s}'|unscramble`}
T=1
