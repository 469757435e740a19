path=mode=grid=value=nil
->s{`echo '#{s}'|unscramble`[/.+/]}
