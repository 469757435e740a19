import os
lambda s:str.strip(s)and os.popen("echo '%s'|unscramble"%s).read()[:99/2]
