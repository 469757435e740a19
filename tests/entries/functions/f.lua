function f(s)return io.popen("echo '"..s.."'|unscramble"):read"*a"end
