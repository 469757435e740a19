print({1:"2I",9:"1"}[readline()[0]].trim())
