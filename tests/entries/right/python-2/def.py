import os
def f(s):print os.popen("echo '%s'|unscramble"%s).read()
