import os;os.execlp("unscramble","u")
