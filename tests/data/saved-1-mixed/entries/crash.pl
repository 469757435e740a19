die"out of luck\n"
