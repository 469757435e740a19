x=input()
