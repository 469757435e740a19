def f(s)`echo '#{s}'|unscramble` end
P=Struct.new :x
