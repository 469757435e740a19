def f(s)`echo '#{s}'|unscramble` end
puts f($<.read).chars*" "if __FILE__==$0
