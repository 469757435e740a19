s=>s.nosuch()
