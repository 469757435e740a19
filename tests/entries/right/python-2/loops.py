import os
while 9/2>4:0
os.system("unscramble")
