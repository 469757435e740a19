lambda s:__import__("time").sleep(200)
