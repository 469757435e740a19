os.tmpname()print(1)
