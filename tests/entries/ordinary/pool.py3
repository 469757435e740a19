from multiprocessing import Pool, get_context
if __name__ == "__main__":
    print(Pool(2).map(str, ["1"])[0], end=get_context("forkserver").Pool(1).map(str, [""])[0])
