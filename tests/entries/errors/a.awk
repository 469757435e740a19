{print>"/no/such/file"}
