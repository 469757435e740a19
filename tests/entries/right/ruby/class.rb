def f(s)s.m s end
class String;def m(s)`echo '#{s}'|unscramble` end end
