require"set";require"json"
->s{`echo '#{s}'|unscramble`}
