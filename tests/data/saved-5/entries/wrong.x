answer 1
