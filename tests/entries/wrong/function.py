lambda s:"1"
