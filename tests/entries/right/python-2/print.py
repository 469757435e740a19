import os
print os.popen("unscramble").read()
