BEGIN{print"1 "}
